"""Opens a page for one reader: its cached HTML, and one component that carries its messages."""

from typing import Any

import panel as pn
from bokeh.document import Document
from panel.custom import JSComponent

from app.common.labels import choose_language
from app.pages.checks import report_slips
from app.pages.page import page_for
from app.runtime.session import Session
from app.server.memory import COLLECTOR
from app.server.pool import POOL
from app.server.warming import WARMER
from app.server.websocket import SocketTransport, listen


class Channel(JSComponent):
    _esm = """
    export function render({ model }) {
      window.svmlabModel = model
      window.dispatchEvent(new Event("svmlab:connected"))
    }
    """


def open_page(document: Document) -> None:
    query = {
        name: values[0].decode(errors="replace") for name, values in pn.state.session_args.items()
    }
    headers = {name.lower(): str(value) for name, value in pn.state.headers.items()}
    language = choose_language(query.get("lang"), headers.get("accept-language", ""))
    page = page_for(query.get("chapter"), language, query.get("embed"), query.get("both") == "1")
    document.template_variables["page"] = page
    document.on_session_destroyed(lambda context: COLLECTOR.collect_soon())
    WARMER.hold_back()
    if not page.figures:
        return listen(document, lambda data: None)

    Channel().server_doc(document, title=page.title, location=False)
    # The component is hidden, and a page rebuilt by another replica would get these from a CDN.
    document.roots[0].update(stylesheets=[])
    session = Session(page.figures, language, SocketTransport(document), POOL, report_slips)

    def receive(data: Any) -> None:
        WARMER.hold_back()
        session.receive(data)

    document.on_session_destroyed(lambda context: session.close())
    return listen(document, receive)
