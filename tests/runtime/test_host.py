"""The runtime works with any transport and any runner, as it must in a browser."""

import json
import subprocess
import sys

from tests.server import ROOT

ELSEWHERE = """
import asyncio, json, sys

sys.modules.update(dict.fromkeys(["panel", "tornado", "pebble"]))  # importing one now fails

from app.chapters.kernel_trick.polynomial import Polynomial
from app.runtime.session import Session


class Host:
    def __init__(self):
        self.replies = asyncio.Queue()

    def send(self, text):
        self.replies.put_nowait(json.loads(text))

    def is_open(self):
        return True

    def submit(self, job):
        job.results |= {key: job.tasks.pop(key)() for key in list(job.tasks)}
        asyncio.get_running_loop().call_soon(job.on_progress)

    def withdraw(self, job):
        pass

    def is_waiting(self, job):
        return False


async def main():
    host = Host()
    request = {"figure": "polynomial", "serial": 1, "states": {"polynomial": {"degree": 4}}}
    Session({"polynomial": Polynomial}, "en", host, host).receive(json.dumps(request))
    while (reply := await host.replies.get())["status"] == "busy":
        pass
    print(json.dumps(reply["frame"]["readouts"]))


asyncio.run(main())
"""


def test_a_figure_with_slow_work_runs_without_panel_tornado_or_pebble():
    printed = subprocess.check_output([sys.executable, "-c", ELSEWHERE], cwd=ROOT, timeout=120)
    assert json.loads(printed)["features"]["value"] == 15
