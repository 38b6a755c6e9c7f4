"""The script that plays a function which was handed over. Its arguments are the function's file and its kind.

It is run by its path, since `python -m` would let a file in the working folder hide the standard library.
"""

import os
import sys

if __name__ == "__main__":
    package = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [place for place in sys.path if os.path.realpath(place) != package]
    sys.path.append(os.path.dirname(package))

    from pathlib import Path

    from guesslab._handover import play

    play(Path(sys.argv[1]), sys.argv[2])
