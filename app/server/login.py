"""The class password: its page, where a login leads, and how long it holds."""

import hmac
import os
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urlsplit

import jinja2
import panel.auth
import panel.command.serve
from panel.config import config
from tornado.web import RequestHandler

TEMPLATE = Path(__file__).resolve().parents[1] / "templates" / "login.html"
STAMP_COOKIE = "svmlab_login"


def _stamp() -> str:
    """Stands for today's password, or file of passwords, without giving it away."""
    password = str(config.basic_auth)
    secret = Path(password).read_bytes() if os.path.isfile(password) else password.encode()
    return hmac.new(str(config.cookie_secret).encode(), secret, "sha256").hexdigest()


class Login(panel.auth.BasicLoginHandler):
    def post(self) -> None:
        """Panel would read the page to go to from a cookie, which every tab shares."""
        name, password = (self.get_argument(key, "") for key in ("username", "password"))
        if not self._validate(name, password):
            return super().post()
        self.set_current_user(name)
        options = panel.auth.cookie_options(self)
        self.set_cookie(STAMP_COOKIE, _stamp(), expires_days=config.oauth_expiry, **options)
        # Relative, so that it holds under any prefix and can lead to no other site.
        asked = urlsplit(self.get_argument("next", ""))
        page = quote(PurePosixPath(asked.path).name or "app")
        return self.redirect(f"./{page}?{asked.query}" if asked.query else f"./{page}")


class Provider(panel.auth.BasicAuthProvider):
    @property
    def get_user(self) -> Callable[[Any], Any]:
        panels_own = super().get_user

        def get_user(handler: RequestHandler) -> str | None:
            """Nobody, if the password has changed since they logged in."""
            stamp = handler.get_cookie(STAMP_COOKIE) or ""
            outdated = not hmac.compare_digest(stamp.encode(), _stamp().encode())
            return None if outdated and handler.get_cookie("user") else panels_own(handler)

        return get_user


def install() -> None:
    # Panel's own two pages load pictures from a CDN, and only flags are meant to replace them.
    page = jinja2.Template(TEMPLATE.read_text(encoding="utf-8"))
    vars(panel.auth).update(
        BASIC_LOGIN_TEMPLATE=page, LOGOUT_TEMPLATE=page, BasicLoginHandler=Login
    )
    vars(panel.command.serve)["BasicAuthProvider"] = Provider
