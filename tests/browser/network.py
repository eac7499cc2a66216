"""A page's WebSocket, with a test standing between it and the server."""


class Network:
    def __init__(self, page):
        self.held, self.rewrite = None, lambda text: text
        page.route_web_socket("**/ws*", self._connect)

    def _connect(self, socket):
        self.held, self.page_end, self.server_end = None, socket, socket.connect_to_server()
        socket.on_message(
            lambda m: self.server_end.send(m) if self.held is None else self.held.append(m)
        )
        self.server_end.on_message(lambda message: socket.send(self.rewrite(message)))

    def freeze(self):
        """The server hears nothing more on this connection, until `thaw`."""
        self.held = []

    def thaw(self):
        held, self.held = self.held, None
        for message in held:
            self.server_end.send(message)

    def cut(self):
        self.page_end.close(code=4000)
