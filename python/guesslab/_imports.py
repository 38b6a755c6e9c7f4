"""Keeps the user's files from hiding the standard library, and acts when a module is imported."""

from __future__ import annotations

import sys

# A script beside the user's may be called like `typing`, so this file imports nothing else.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType


class StandardLibraryFirst:
    """Python looks in the script's folder first, where a `bisect.py` would break `random`."""

    def __enter__(self) -> None:
        self.usual_order = sys.path[:]
        sys.path[:] = sys.path[1:] + sys.path[:1]

    def __exit__(self, *error: object) -> None:
        sys.path[:] = self.usual_order


def redirect_to_the_revision() -> None:
    """On the old side of `check --against`, unless Python has run that hook as it started."""
    import os

    hook = os.environ.get("GUESSLAB_HOOK")
    if hook and not any(type(finder).__name__ == "Redirector" for finder in sys.meta_path):
        with open(hook, encoding="utf-8") as file:
            exec(compile(file.read(), hook, "exec"), {"__name__": "redirection", "__file__": hook})  # noqa: S102


class ImportWatcher:
    """Calls `act` with each of the named modules, as soon as it is imported."""

    def __init__(self, names: Container[str], act: Callable[[ModuleType], None]) -> None:
        self.names = names
        self.act = act
        self.depth = 0
        self.waiting = [module for name, module in list(sys.modules.items()) if name in names]
        self.act_on_the_waiting()
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        others = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: self.load(execute, module)  # type: ignore[method-assign]
        return spec

    def load(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        with self:
            execute(module)
            if module.__name__ in self.names:
                self.waiting.append(module)

    def __enter__(self) -> None:
        """Within it, nothing is acted on. During an import, say, that module is only half there."""
        self.depth += 1

    def __exit__(self, *error: object) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.act_on_the_waiting()

    def act_on_the_waiting(self) -> None:
        while self.waiting:
            self.act(self.waiting.pop(0))
