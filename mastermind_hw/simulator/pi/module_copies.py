"""Private copies of some modules. They import one another, and the rest of the program never sees them.

The copies are in `sys.modules` only while an import of one lasts. Each copy has its own `__import__` and
`importlib.import_module`, which put them there again, so an import inside a function finds them too.
"""

import builtins
import importlib
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import resolve_name
from types import ModuleType
from typing import Any

_SWAPPING = threading.RLock()


class _CopyLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, builtin_names: dict[str, Any], adapt: Callable[[Any], None]):
        super().__init__(name, path)
        self._builtin_names, self._adapt = builtin_names, adapt

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtin_names
        super().exec_module(module)
        self._adapt(module)


class ModuleCopies:
    """Copies of the modules and top-level packages in `names`, each given to `adapt` once it has loaded.

    `modules` holds the copies by name. What is in it at the start stands in for the installed module.
    """

    def __init__(self, names: Sequence[str], modules: dict[str, Any], adapt: Callable[[Any], None]) -> None:
        self._names, self._modules, self._adapt = frozenset(names), modules, adapt
        for name, stand_in in modules.items():
            stand_in.__spec__ = ModuleSpec(name, None)  # for libraries that look before they import
        self._packages = {name.rpartition(".")[0] for name in names if "." in name}
        self._originals: dict[str, Any] = {}
        self._in_place = False
        self._builtins = vars(builtins) | {"__import__": self._import_statement}
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            import_module=self._import_module, __getattr__=lambda name: getattr(importlib, name)
        )

    def load(self, name: str, importer: Callable[[str], Any]) -> Any:
        """Gives the copy of a module that is copied, and otherwise the shared module."""
        with self._importing(name):
            return importer(name)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python calls this while the copies are in place, as they are then in `sys.meta_path` too."""
        spec = PathFinder.find_spec(name, path) if self._is_copied(name) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _CopyLoader(name, spec.loader.path, self._builtins, self._adapt)
        return spec

    def _is_copied(self, name: str) -> bool:
        return name in self._names or name.partition(".")[0] in self._names

    def _import_module(self, name: str, package: str | None = None) -> Any:
        return self.load(resolve_name(name, package), importlib.import_module)

    def _import_statement(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        whole = resolve_name("." * level + name, globals["__package__"]) if level else name
        with self._importing(whole, fromlist or ()):
            module = builtins.__import__(name, globals, locals, fromlist, level)
        return self._importlib if module is importlib else module

    @contextmanager
    def _importing(self, name: str, members: Sequence[str] = ()) -> Iterator[None]:
        """Shows the copies only while a copied module is imported, so that no shared module keeps a copy."""
        copied = self._is_copied(name) or any(f"{name}.{member}" in self._names for member in members)
        with _SWAPPING:
            before = self._in_place
            if copied or name not in sys.modules:
                self._put_in_place(copied)
            try:
                yield
            finally:
                self._put_in_place(before)

    def _put_in_place(self, copies: bool) -> None:
        if copies == self._in_place:
            return
        if copies:
            for package in self._packages:
                importlib.import_module(package)
            self._exchange(self._originals, self._modules)
            sys.meta_path.insert(0, self)
        else:
            sys.meta_path.remove(self)
            self._exchange(self._modules, self._originals)
        self._in_place = copies

    def _exchange(self, leaving: dict[str, Any], coming: dict[str, Any]) -> None:
        leaving.clear()
        leaving.update({name: sys.modules.pop(name) for name in list(sys.modules) if self._is_copied(name)})
        sys.modules.update(coming)
        # Importing a module also names it in its package, which may be a shared one.
        for name in self._names:
            package, _, member = name.rpartition(".")
            if package and name in coming:
                vars(sys.modules[package])[member] = coming[name]
            elif package:
                vars(sys.modules[package]).pop(member, None)
