"""What the front page shows besides the contents: a street to drag, and the chapters' pictures."""

from typing import Any

from app.common import emails
from app.pages.assets import STATIC, asset

FIRST_LINE = (2.2, 4.5), (8.6, 3.2)


def street() -> dict[str, Any]:
    """All that static/js/front/street.js needs. It runs before any Python could answer."""
    return {
        "emails": emails.EMAILS.tolist(),
        "size": [high for _, high in emails.BOX],
        "ends": FIRST_LINE,
        "widest": emails.widest().margin,
    }


def picture_path(slug: str) -> str:
    return f"pictures/{slug}.webp"


def picture(slug: str) -> str | None:
    """A new chapter has none until `make pictures` has run."""
    return asset(picture_path(slug)) if (STATIC / picture_path(slug)).exists() else None
