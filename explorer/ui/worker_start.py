"""Imported once by the process that workers are forked from, so that each starts at once."""

import gc
import os
from importlib import import_module

# The workers are the parallelism, and a library's own pool would keep memory that is done with.
os.environ.update(ARROW_DEFAULT_MEMORY_POOL="system", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")


def _load() -> None:
    from explorer.runtime import compiler
    from explorer.ui.preload import load_every_view

    import_module("explorer.ui.page")
    load_every_view()
    compiler.expect_more_jobs()
    compiler.use_compiled(compiler.LOADING_SECONDS)  # loads the kernels, if they are on disk
    gc.freeze()  # a collection would touch, and so copy, every shared page


_load()
