"""A real server on loopback, started the way a teacher starts it."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np
import psutil

ROOT = Path(__file__).resolve().parents[1]
PANEL_SERVE = (sys.executable, "-m", "panel", "serve", "app")
SVMLAB_SERVE = (sys.executable, "-c", "from svmlab.cli import main; main()", "serve")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def install_wheel(folder: Path) -> Path:
    """Builds the package and installs it there, without its dependencies."""

    def python(*arguments: str | Path) -> None:
        subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True)

    target = folder / "installed"
    python("hatchling", "build", "--target", "wheel", "--directory", folder)
    flags = "--quiet", "--no-deps", "--no-index", "--no-compile", "--target", target
    python("pip", "install", *flags, *folder.glob("*.whl"))
    return target


class Server:
    def __init__(
        self,
        log: str | Path,
        *flags: str,
        command: Sequence[str] = PANEL_SERVE,
        folder: Path = ROOT,
        prefix: str = "",
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.port, self.log = free_port(), Path(log)
        self.url = f"http://localhost:{self.port}{prefix}"
        self.command = [*command, "--port", str(self.port), "--address", "127.0.0.1", *flags]
        # A test needs few pages, so they are built on demand.
        self.folder, self.env = folder, {**os.environ, "SVMLAB_WARM": "0", **(env or {})}

    def start(self) -> Self:
        return self.launch().wait_until_healthy()

    def launch(self) -> Self:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.env, stdout=log, stderr=log
            )
        return self

    def wait_until_healthy(self) -> Self:
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.urlopen(f"{self.url}/health", timeout=5).close()
            except OSError:
                time.sleep(0.1)
            else:
                return self
        self.process.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def workers(self) -> list[psutil.Process]:
        """The pool's processes, which are children of the fork server."""
        helpers = psutil.Process(self.process.pid).children()
        return [worker for helper in helpers for worker in helper.children()]

    def cpu_seconds(self) -> np.ndarray:
        """Of the server's own process, and of its workers together."""
        groups = [psutil.Process(self.process.pid)], self.workers()
        return np.array([sum(sum(each.cpu_times()[:2]) for each in group) for group in groups])

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(20)

    __enter__ = start

    def __exit__(self, *error: object) -> None:
        self.stop()
