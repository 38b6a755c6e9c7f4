//! Shell scripts that play `guess`.

use crate::sandbox::{Sandbox, guess};

pub const BISECT: &str = "echo $(((low + high) / 2))";
pub const COUNT_UP: &str = "echo $low";
pub const BY_SEED: &str = "echo $((low + seed % (high - low + 1)))";

/// A shell script that runs `choice` for each guess, with `low`, `high` and `seed` set.
pub fn player(choice: &str) -> String {
    format!(
        "#!/bin/sh\n\
         number() {{ value=${{line##*\\\"$1\\\":}}; value=${{value%%[!0-9]*}}; }}\n\
         while read -r line; do case $line in\n\
         *'\"event\":\"start\"'*) number seed; seed=$value; echo ready;;\n\
         *'\"event\":\"guess\"'*) number low; low=$value; number high; high=$value; {choice};;\n\
         esac; done\n"
    )
}

/// Against the adversary, bisection takes 7 attempts and counting up takes 100.
pub fn against_the_adversary(keys: &str) -> String {
    let strategies = format!("{{ name = 'external', label = 'mine', {keys} }}");
    guess("n = 100\nsecret = 'adversary'\ntrials = 3", &strategies)
}

/// With the file `s.sh`, which plays against the adversary. `keys` follow its command.
pub fn scripted(keys: &str, script: &str) -> Sandbox {
    let lab = Sandbox::with(&against_the_adversary(&format!(
        "command = ['sh', 's.sh']{keys}"
    )));
    lab.write("s.sh", script);
    lab
}
