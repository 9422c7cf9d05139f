"""A loopback proxy that can lose replies and cut connections."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, target):
        """`target` is a port on this machine, or the path of a Unix socket."""
        self._target = target
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.deaf = False
        """While set, requests get through and replies don't."""
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        self.deaf = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if isinstance(self._target, int):
                    far = socket.create_connection(("127.0.0.1", self._target))
                else:
                    far = socket.socket(socket.AF_UNIX)
                    far.connect(self._target)
                self._sockets += [near, far]
                for args in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._pump, args=args, daemon=True).start()

    def _pump(self, source, sink, replies):
        with suppress(OSError):
            while data := source.recv(65536):
                if not (replies and self.deaf):
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
