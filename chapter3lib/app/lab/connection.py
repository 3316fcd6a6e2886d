"""The link between the page and a kernel."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. By default TCP holds one back for up to 40 ms, which is longer
    than a frame takes to draw, and can cost a dragged point a quarter of its frames."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
