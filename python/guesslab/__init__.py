"""Find out how good a strategy really is.

`serve` and `serve_game` make a script of a function. `run` plays an experiment, and `load` opens its results.
`check` fails a test if a strategy has got worse. `tune` searches for the best setting. `solve` gives exact answers,
and `chain` the diagnostics of `mcmc`.
"""

from ._imports import StandardLibraryFirst as _StandardLibraryFirst
from ._imports import redirect_to_the_revision as _redirect_to_the_revision

with _StandardLibraryFirst():
    from typing import TYPE_CHECKING

    from ._error import Error
    from ._serving import serve, serve_game
    from ._views import CulpritView, DuelView, GuessView, MastermindView, MemoryView, NoisyView

    _redirect_to_the_revision()

__all__ = [
    "Chain",
    "CulpritSolution",
    "CulpritView",
    "DuelSolution",
    "DuelView",
    "Error",
    "Figure",
    "GateResult",
    "GuessSolution",
    "GuessView",
    "MastermindSolution",
    "MastermindView",
    "MemorySolution",
    "MemoryView",
    "NoisyView",
    "Regression",
    "Results",
    "Setting",
    "TuneResult",
    "Tuning",
    "chain",
    "check",
    "load",
    "run",
    "serve",
    "serve_game",
    "solve",
    "tune",
]

if TYPE_CHECKING:
    from ._checking import GateResult, Regression, check
    from ._display import Figure
    from ._results import Results, load
    from ._running import run
    from ._solving import (
        Chain,
        CulpritSolution,
        DuelSolution,
        GuessSolution,
        MastermindSolution,
        MemorySolution,
        chain,
        solve,
    )
    from ._tuning import Setting, TuneResult, Tuning, tune
else:
    # Every strategy's process imports this module, and needs none of these.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'guesslab' has no attribute {name!r}")
        with _StandardLibraryFirst():
            from . import _checking, _results, _running, _solving, _tuning

        modules = (_results, _running, _checking, _solving, _tuning)
        return next(vars(module)[name] for module in modules if name in vars(module))

    def __dir__():
        return __all__
