"""The steps of action.yml: `install` installs a wheel, and `check` runs the gate and shows its verdict in the run's summary."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def pip(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, words)], check=True)


def wheel_of_this_release(scratch: Path) -> Path:
    version = re.findall(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text(encoding="utf-8"), re.MULTILINE)[0]
    repository = os.environ["GATE_REPOSITORY"]
    download = ["release", "download", f"v{version}", "--repo", repository, "--pattern", "*.whl", "--dir", str(scratch / "all")]
    gh = shutil.which("gh")
    if not gh or subprocess.run([gh, *download], check=False).returncode != 0:
        sys.exit(f"error: `gh` could not fetch the wheels of {repository}, release v{version}\nhelp: name one in the input `wheel`")
    # pip knows which one fits this system. Without an index, no stranger's package of the same name can.
    pip("download", "--no-index", "--no-deps", "--find-links", scratch / "all", "--dest", scratch / "fitting", "guesslab")
    return next((scratch / "fitting").iterdir())


def append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)


def install() -> int:
    with tempfile.TemporaryDirectory() as downloads:
        pip("install", os.environ.get("GATE_WHEEL") or wheel_of_this_release(Path(downloads)))
    return 0


def check() -> int:
    folder = Path(tempfile.mkdtemp(prefix="gate-", dir=os.environ["RUNNER_TEMP"]))
    append("GITHUB_OUTPUT", f"folder={folder}\n")
    flags = {"markdown": folder / "gate.md", "html": folder / "gate.html", "junit": folder / "gate.xml"}
    given = {**flags, "against": os.environ.get("GATE_AGAINST"), "baseline": os.environ.get("GATE_BASELINE")}
    words = [f"--{name}={value}" for name, value in given.items() if value]
    code = subprocess.call([sys.executable, "-m", "guesslab", "check", "--allow-commands", *words, "--", os.environ["GATE_EXPERIMENT"]])
    if flags["markdown"].exists():
        append("GITHUB_STEP_SUMMARY", flags["markdown"].read_text(encoding="utf-8"))
    return code


if __name__ == "__main__":
    sys.exit({"install": install, "check": check}[sys.argv[1]]())
