"""Nothing is served before login, whichever extension added the route.

Jupyter leaves the check to each handler, and those that serve files often skip it.
"""

from functools import cache
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import JupyterHandler
from tornado.httputil import url_concat
from tornado.web import Application


def require_login(app: Application) -> None:
    login_pages = [route[1] for route in app.settings["identity_provider"].get_handlers()]
    delegate = app.get_handler_delegate  # every request passes here, on the way to its handler

    def guarded_delegate(request: Any, handler: type, *arguments: Any, **keywords: Any) -> Any:
        handler = handler if handler in login_pages else guarded(handler)
        return delegate(request, handler, *arguments, **keywords)

    app.get_handler_delegate = guarded_delegate  # type: ignore[method-assign, assignment]


@cache
def guarded(handler: Any) -> type:
    class Guarded(handler, JupyterHandler):
        write_error = handler.write_error  # Voilà can't draw Jupyter's error page

        async def prepare(self, **keywords: Any) -> None:  # type: ignore[override]
            wants_page = "text/html" in self.request.headers.get("Accept", "")
            if await ensure_async(self.identity_provider.get_user(self)):
                preparing: Any = super().prepare(**keywords)
                await ensure_async(preparing)
                if wants_page:
                    _ = self.xsrf_token  # sets the cookie that Voilà needs to stop its kernel
            elif wants_page:
                self.redirect(url_concat(self.settings["login_url"], {"next": self.request.uri}))
            else:
                self.set_status(403)
                self.finish()

    return Guarded
