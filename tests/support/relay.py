"""A loopback relay in front of a test's own server, which can be slow or silent."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self.delay = 0
        self.is_flowing = threading.Event()
        self.is_flowing.set()
        self._port, self._sockets = port, [socket.create_server(("127.0.0.1", 0))]
        self.address = f"http://127.0.0.1:{self._sockets[0].getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_flowing.set()
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = (
                    self._sockets[0].accept()[0],
                    socket.create_connection(("127.0.0.1", self._port)),
                )
                self._sockets += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self.delay)
                self.is_flowing.wait()
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)
