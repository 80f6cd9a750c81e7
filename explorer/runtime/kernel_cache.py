"""Compiled kernels on disk. A damaged or unwritable cache costs time, and nothing else."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

KERNEL_MARK = re.compile(rb"^@kernel", re.MULTILINE)
OWN_IMPORT = re.compile(rb"^from explorer\.([\w.]+) import", re.MULTILINE)

may_compile: ContextVar[bool] = ContextVar("may_compile", default=True)


class NotCompiledError(Exception):
    """A kernel is not on disk, and the caller would rather do without than wait for it."""


class KernelCache:
    """Stands between one of numba's dispatchers and its own cache."""

    def __init__(self, function: Callable[..., Any]) -> None:
        from numba.core.caching import FunctionCache, NullCache

        # numba's cache watches only the function's own file, but is filed under this name.
        function.__qualname__ = f"{function.__name__}_{sources_digest()}"
        self.stored = NullCache()
        with suppress(RuntimeError):  # raised where no folder is writable
            self.stored = FunctionCache(function)
        self.cache_path = self.stored.cache_path

    def load_overload(self, signature: Any, context: Any) -> Any:
        found = None
        try:
            found = self.stored.load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.stored.flush()
        if found is None and not may_compile.get():
            raise NotCompiledError
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            self.stored.save_overload(signature, compiled)


def claims_folder() -> Path | None:
    """One for all kernels, which are kept in several. None if numba finds no folder writable."""
    folder = KernelCache(lambda: None).cache_path
    return Path(folder) if folder else None


@cache
def sources_digest() -> str:
    return digest_of_kernels(Path(__file__).parent.parent)


def digest_of_kernels(package: Path) -> str:
    """Of every file with a kernel, and of the files that those take constants from."""
    sources = {path: path.read_bytes() for path in package.rglob("*.py")}
    kernels = {path for path, text in sources.items() if KERNEL_MARK.search(text)}
    imported = {
        package.joinpath(*module.decode().split(".")).with_suffix(".py")
        for path in kernels
        for module in OWN_IMPORT.findall(sources[path])
    }
    texts = [sources[path] for path in sorted(kernels | (imported & sources.keys()))]
    return hashlib.sha256(b"".join(texts)).hexdigest()[:12]
