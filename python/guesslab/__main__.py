"""`python -m guesslab` is the program, for where its folder is not on the PATH."""

import os
import signal
import subprocess
import sys

from ._program import environment, find_program

if __name__ == "__main__":
    command = [find_program(), *sys.argv[1:]]
    if sys.platform == "win32":
        # The program gets the Ctrl-C too, and needs a moment to save its work.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=environment()))
    os.execve(command[0], command, environment())
