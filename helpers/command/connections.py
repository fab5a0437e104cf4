"""The socket between a page and its kernel."""

from datetime import UTC, datetime
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.ioloop import IOLoop

GOING_AWAY = 1001  # the code with which a browser closes the socket of a page that it leaves


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a small one back for up to 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class ProjectorConnection(PromptConnection):
    """A projector's kernel serves one page, and ends with it."""

    def disconnect(self) -> Any:
        super().disconnect()
        # A page that was cut off, as when a laptop sleeps, gets the full idle time to come back.
        self.kernel_manager.last_activity = datetime.now(UTC)
        kernels = self.multi_kernel_manager
        if self.websocket_handler.close_code == GOING_AWAY and self.kernel_id in kernels:
            IOLoop.current().add_callback(kernels.shutdown_kernel, self.kernel_id)
