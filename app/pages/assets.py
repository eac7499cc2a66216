"""Where the scripts, styles and fonts are, on disk and on the site."""

import hashlib
from functools import cache
from pathlib import Path

STATIC = Path(__file__).resolve().parents[2] / "static"
STATIC_URL = "static/extensions/svmlab/"


@cache
def asset(path: str) -> str:
    """A static file's address. The digest in it lets browsers keep the file for good."""
    digest = hashlib.sha256((STATIC / path).read_bytes()).hexdigest()[:10]
    return f"./{STATIC_URL}{path}?v={digest}"
