"""A loopback proxy that can lose replies and cut connections."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, target):
        """`target` is a port on this machine, or the path of a Unix socket."""
        self._target = target
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = set()
        self.port = self._listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.deaf = False
        """While set, requests get through and replies don't."""
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _shut(self._listener)
        self._listener.close()
        self.cut()

    def cut(self):
        for each in self._sockets.copy():
            _shut(each)
        self.deaf = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[near], daemon=True).start()

    def _serve(self, near):
        with suppress(OSError), near, self._connect() as far:
            near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._sockets |= {near, far}
            requests = threading.Thread(target=self._pump, args=(near, far, False), daemon=True)
            requests.start()
            self._pump(far, near, True)
            _shut(near)
            requests.join()
            self._sockets -= {near, far}

    def _connect(self):
        if isinstance(self._target, int):
            far = socket.create_connection(("127.0.0.1", self._target))
            far.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        else:
            far = socket.socket(socket.AF_UNIX)
            far.connect(self._target)
        return far

    def _pump(self, source, sink, replies):
        lost = False  # TCP never delivers what follows a hole
        with suppress(OSError):
            while data := source.recv(65536):
                lost = lost or (replies and self.deaf)
                if not lost:
                    sink.sendall(data)
        _shut(sink, socket.SHUT_WR)


def _shut(connection, how=socket.SHUT_RDWR):
    with suppress(OSError):
        connection.shutdown(how)
