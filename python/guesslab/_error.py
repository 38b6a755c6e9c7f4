"""The module's one exception."""


class Error(Exception):
    """What is wrong, where, and the way out. If a strategy failed, its traceback is part of the message."""

    __module__ = "guesslab"
