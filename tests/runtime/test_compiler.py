import errno
import os
import subprocess
import sys
from threading import Thread

import pytest

from explorer.runtime import compiler
from explorer.runtime.compiler import compiled
from explorer.runtime.kernel_cache import digest_of_kernels
from tests.support.places import ROOT

SOURCES = {
    "learn/engine/scan.py": "from explorer.model.tree import TOLERANCE\n@kernel\ndef scan(): ...",
    "model/tree.py": "TOLERANCE = 1e-9",
    "ui/page.py": "TITLE = 'Trees'",
}


@pytest.mark.parametrize("changed", SOURCES)
def test_compiled_code_is_filed_under_its_kernels_and_their_constants(tmp_path, changed):
    for name, text in SOURCES.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    before = digest_of_kernels(tmp_path)
    (tmp_path / changed).write_text(SOURCES[changed] + "\nMORE = 1")
    assert (digest_of_kernels(tmp_path) == before) == (changed == "ui/page.py")


PROGRAM = """
from explorer.runtime import compiler

@compiler.kernel
def double(number):
    return 2 * number

def run_kernels():
    assert compiler.compiled(double)(21) == 42

compiler.RUN_KERNELS, compiler._compile_apart = "small:run_kernels", lambda folder: None
print(compiler.use_compiled(1.0), compiler.use_compiled(100.0))
"""


def test_only_a_long_job_waits_and_a_damaged_cache_is_rebuilt(tmp_path):
    (tmp_path / "small.py").write_text(PROGRAM)
    places = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}

    def ready():
        command = [sys.executable, "-c", "import small"]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | places).split()

    assert ready() == [b"False", b"True"]
    for file in (tmp_path / "cache").rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert ready() == [b"False", b"True"]
    assert ready() == [b"True", b"True"]


def test_a_cache_that_cannot_be_written_is_done_without(monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("numba.core.caching.FunctionCache.save_overload", full_disk)
    assert compiled(lambda number: 2 * number)(21) == 42


def test_a_compiler_keeps_its_claim_for_as_long_as_it_works(tmp_path, monkeypatch):
    claim = tmp_path / "claim"
    claim.touch()
    os.utime(claim, (0, 0))
    monkeypatch.setattr(compiler, "STALE_SECONDS", 0.1)
    (keeper := Thread(target=compiler._keep_fresh, args=(str(claim),))).start()
    while not claim.stat().st_mtime and keeper.is_alive():
        keeper.join(0.01)
    assert claim.stat().st_mtime > 0
    claim.unlink()
    keeper.join()
