#!/usr/bin/env python3
"""Builds what users install into dist/: for each Rust target a wheel and an archive of the program, or the sdist.

    pip install -r .ci/requirements-release.txt
    python3 .ci/package.py x86_64-unknown-linux-gnu sdist
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
LICENCES = ["LICENSE-MIT", "LICENSE-APACHE", "templates/fonts/OFL.txt"]


def maturin(*words: str) -> None:
    subprocess.run([sys.executable, "-m", "maturin", *words], cwd=ROOT, check=True)


def package(target: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # Zig links against an older glibc than this machine has, and maturin checks that no symbol is newer.
        for_old_linux = ["--zig", "--compatibility", "manylinux_2_28"] if "linux" in target else []
        # A new Windows lacks the C library that the program would else load.
        os.environ["CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS"] = "-Ctarget-feature=+crt-static"
        maturin("build", "--release", "--target", target, "--out", scratch, *for_old_linux)
        (wheel,) = Path(scratch).glob("*.whl")
        folder = Path(scratch, f"guesslab-{wheel.name.split('-')[1]}-{target}")
        folder.mkdir()
        with zipfile.ZipFile(wheel) as contents:
            (name,) = (name for name in contents.namelist() if ".data/scripts/" in name)
            program = folder / Path(name).name
            program.write_bytes(contents.read(name))
        program.chmod(0o755)
        for licence in LICENCES:
            shutil.copy(ROOT / licence, folder)
        shutil.make_archive(str(DIST / folder.name), "zip" if "windows" in target else "gztar", scratch, folder.name)
        shutil.copy(wheel, DIST)


if __name__ == "__main__":
    DIST.mkdir(exist_ok=True)
    for wanted in sys.argv[1:]:
        if wanted == "sdist":
            maturin("sdist", "--out", str(DIST))
        else:
            package(wanted)
