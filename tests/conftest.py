import os

# Tests run in parallel, and BLAS threads would only fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

from app.common.contents import chapter_numbers
from tests.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One for all the tests of a process. A crash or an author's slip in its log fails the run."""
    with Server(tmp_path_factory.mktemp("server") / "log") as running:
        yield running
    log = running.log.read_text()
    assert "Traceback" not in log, log
    assert ".py: there is no" not in log, log


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A chapter's tests go to one process, so that its pages and simulations are made once."""
    for item in items:
        name = f"{item.path.stem}{item.name.partition('[')[2]}".replace("_", "-")
        chapter = max((slug for slug in chapter_numbers() if slug in name), key=len, default=None)
        item.add_marker(pytest.mark.xdist_group(chapter or item.path.stem))
