"""The page that asks for the class password."""

from pathlib import Path

import jinja2
import panel.auth

TEMPLATE = Path(__file__).resolve().parents[1] / "templates" / "login.html"


def install() -> None:
    """Panel's own two pages load pictures from a CDN, and only flags are meant to replace them."""
    login = jinja2.Template(TEMPLATE.read_text(encoding="utf-8"))
    vars(panel.auth).update(BASIC_LOGIN_TEMPLATE=login, LOGOUT_TEMPLATE=login)
