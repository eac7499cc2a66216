"""Runs the Python in the README and the manual, page by page."""

import re
import subprocess
import sys

import pytest

from app.chapters.playground.exports import sample_file
from tests.server import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# A block inside a numbered step is a file to create: test_adding_a_figure.py follows those.
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = {page.name: EXAMPLE.findall(page.read_text(encoding="utf-8")) for page in PAGES}


@pytest.mark.parametrize("page", [page for page, blocks in EXAMPLES.items() if blocks])
def test_the_examples_run(page, tmp_path):
    (tmp_path / "penguins.csv").write_bytes(sample_file().content)
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n" + "\n".join(EXAMPLES[page])
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_it_names_exist(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!http|chapter:|term:)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    for path in re.findall(r"(?<!Create )`((?:app|svmlab|static|tests|deploy)/\w[\w./-]*)`", text):
        assert (ROOT / path).exists(), path
