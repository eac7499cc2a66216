"""Which of Panel's and Bokeh's scripts a page loads."""

from typing import Any

import bokeh
import panel.io.server
from bokeh.embed.bundle import URL, Bundle
from panel.io.resources import bundle_resources
from panel.models.esm import ReactiveESM

from app.server.websocket import has_listener

# Panel's own script needs Bokeh's widgets and tables, although no page shows any.
SCRIPTS = [
    ReactiveESM.__javascript_raw__[0].replace(panel.config.npm_cdn, "panel/bundled/reactiveesm"),
    *(f"bokeh/bokeh{part}.min.js?v={bokeh.__version__}" for part in ("", "-widgets", "-tables")),
    f"panel/panel.min.js?v={panel.__version__}",
]


def install() -> None:
    vars(panel.io.server)["bundle_resources"] = _scripts


def _scripts(*args: Any, **kwargs: Any) -> Bundle:
    """Panel would search all its models for each reader, and add scripts that no page uses."""
    if not has_listener(panel.state.curdoc):
        return bundle_resources(*args, **kwargs)
    return Bundle(js_files=[URL(f"static/extensions/{script}") for script in SCRIPTS])
