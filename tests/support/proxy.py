"""Runs nginx with the recipe in `deploy/`, on a free port of this computer."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.server import ROOT, free_port, wait_for

NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
CONNECTIONS = "worker_rlimit_nofile 8192;\nevents { worker_connections 4096; }\n"
"""As the manual asks of nginx's main file."""


@contextmanager
def proxied(addresses: Sequence[str], folder: Path) -> Iterator[str]:
    """Only the ports differ from the recipe."""
    port, log = free_port(), folder / "nginx.txt"
    servers = "".join(f"    server {urlsplit(address).netloc};\n" for address in addresses)
    recipe = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
    recipe = re.sub(r"(    server 127\.0\.0\.1:\d+;\n)+", servers, recipe)
    recipe = recipe.replace("listen 8080;", f"listen 127.0.0.1:{port};")
    buffers = "".join(f"{name}_temp_path {folder / name};\n" for name in BUFFERS)
    frame = f"daemon off;\npid {folder}/nginx.pid;\nerror_log {log} warn;\n{CONNECTIONS}"
    (folder / "nginx.conf").write_text(f"{frame}http {{\n{buffers}{recipe}}}\n", encoding="utf-8")
    command = [NGINX or "nginx", "-e", str(log), "-c", str(folder / "nginx.conf")]
    with subprocess.Popen(command) as process:
        try:
            wait_for(port, process, log)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
    assert "temporary file" not in log.read_text(), "nginx wrote a table to the disk"
