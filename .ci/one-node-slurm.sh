#!/usr/bin/env bash
# Runs its arguments against a private one-node Slurm on loopback, with no systemd and no cgroups. Needs root.
set -euo pipefail

# The daemons listen on whatever the host name resolves to, and that must not be a real network.
addresses=$(getent ahostsv4 "$(hostname)" | cut -d' ' -f1 || true)
if [ -z "$addresses" ] || grep -qv '^127\.' <<<"$addresses"; then
  if [ "$(hostname)" != localhost ] && unshare --uts true; then
    # A name of its own, which the rest of the machine does not see.
    exec unshare --uts bash -c 'hostname localhost && exec bash "$@"' - "$0" "$@"
  fi
  echo "the host name must resolve to loopback only, but gives: ${addresses:-nothing}" >&2
  exit 2
fi

home=$(mktemp -d /tmp/slurm.XXXXXX)
chmod 755 "$home"
mkdir "$home/state" "$home/spool"
node=$(hostname -s)

export SLURM_CONF=$home/slurm.conf
cat > "$SLURM_CONF" <<CONF
ClusterName=guesslab
SlurmUser=root
AuthInfo=socket=$home/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmctldPidFile=$home/slurmctld.pid
StateSaveLocation=$home/state
SlurmdPort=16818
SlurmdPidFile=$home/slurmd.pid
SlurmdSpoolDir=$home/spool
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=main Nodes=ALL Default=YES State=UP
CONF

daemons=()
start() {
  "$@" >"$home/$1.log" 2>&1 &
  daemons=("$!" "${daemons[@]}")
}
stop() {
  local status=$?
  for daemon in "${daemons[@]}"; do
    kill "$daemon" 2>/dev/null || true
    wait "$daemon" 2>/dev/null || true
  done
  [ "$status" = 0 ] || tail -n 20 "$home"/*.log
  rm -rf "$home"
}
trap stop EXIT

mungekey --create --keyfile="$home/munge.key"
start munged --foreground --key-file="$home/munge.key" --socket="$home/munge.socket" \
  --pid-file="$home/munged.pid" --seed-file="$home/munge.seed"
timeout 10 bash -c "until [ -S '$home/munge.socket' ]; do sleep 0.1; done"
start slurmctld -D
start slurmd -D
timeout 90 bash -c 'until sinfo --noheader --format=%T 2>/dev/null | grep -qx idle; do sleep 1; done'
"$@"
