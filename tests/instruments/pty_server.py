"""Serve a simulator on a pseudo-terminal, so that pyserial and the OS are tested too."""

import os
import select
import threading

import pytest

from instruments.simulated_link import SimulatedLink


class PtyServer:
    """`with PtyServer(simulator) as server:` open `server.device` like any port.

    `server.link.inject(...)` spoils an exchange, and `server.pull_cable()` removes the port.
    """

    def __init__(self, simulator):
        tty = pytest.importorskip("tty", reason="pseudo-terminals need POSIX")
        self.link = SimulatedLink(simulator)
        # The slave end stays open here, or the master would fail between two clients.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.device = os.ttyname(self._slave)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.pull_cable()

    def pull_cable(self):
        self._stopping.set()
        self._thread.join()

    def _serve(self):
        try:
            while not self._stopping.is_set():
                if select.select([self._master], [], [], 0.02)[0]:
                    self.link.write(os.read(self._master, 4096))
                    os.write(self._master, self.link.read(0))
        except OSError:
            if self.link.is_open:
                raise
        finally:
            os.close(self._master)
            os.close(self._slave)
