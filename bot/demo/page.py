"""Serves SimCord's page with the demo's own script and styles, which are in `static`.

SimCord has no documented way to add to its page, so check this module before raising its pin.
"""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

import simcord
from aiohttp import web
from simcord.preview._server import PreviewServer

_SCRIPT = str(Path(__file__).with_name("static") / "demo.js")
_STYLES = str(Path(__file__).with_name("static") / "demo.css")
_TAGS = '<link rel="stylesheet" href="/demo.css"><script type="module" src="/demo.js"></script>'


def add_to_page(page: simcord.Preview, addresses: Callable[[], object]) -> None:
    """Add the demo's files to a page that has not started. Its bar links to `addresses()`."""
    page._server = _Server(page, addresses)


class _Server(PreviewServer):
    """SimCord's web server, with three more paths. The page's policy forbids inline scripts."""

    _STATIC_FILES: ClassVar = PreviewServer._STATIC_FILES | {
        "/demo.js": _SCRIPT,
        "/demo.css": _STYLES,
        "/addresses": "",  # listed only to get a route; `_static` answers it without a file
    }
    _STATIC_CONTENT_TYPES: ClassVar = PreviewServer._STATIC_CONTENT_TYPES | {_STYLES: "text/css"}

    def __init__(self, page: simcord.Preview, addresses: Callable[[], object]) -> None:
        super().__init__(page)
        self.addresses = addresses

    async def _index(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._index(request)
        response.text = (response.text or "").replace("</body>", f"{_TAGS}</body>")
        return response

    async def _static(self, request: web.Request) -> web.Response:
        if request.path != "/addresses":
            response: web.Response = await super()._static(request)
            return response
        # Each address ends in the key to its page, so only a holder of this page's key gets them.
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        return web.json_response(self.addresses(), headers=self._SECURITY_HEADERS)
