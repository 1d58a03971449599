"""Writing down the bytes on a line, and playing them back to a driver."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from instruments.errors import Fault, InstrumentProblem
from instruments.link import Transport

# One character for each byte, so that text protocols stay readable and binary ones whole.
_ENCODING = "latin-1"


@dataclass
class Exchange:
    """A request, and all that was read before the next one, both as Latin-1 text.

    `took_s` runs from the request to the last byte read. `error` is a failure of the port itself.
    """

    sent: str
    received: str = ""
    took_s: float = 0.0
    error: str = ""


class Recorder:
    """A transport that notes what passes through it. The first exchange has what came unasked."""

    def __init__(self, transport: Transport) -> None:
        self.exchanges = [Exchange("")]
        self._transport = transport
        self._sent_s = time.perf_counter()

    def read(self, timeout_s: float, /) -> bytes:
        with self._noting_errors():
            received = self._transport.read(timeout_s)
        if received:
            self.exchanges[-1].received += received.decode(_ENCODING)
            self.exchanges[-1].took_s = round(time.perf_counter() - self._sent_s, 3)
        return received

    def write(self, data: bytes, /) -> None:
        self.exchanges.append(Exchange(data.decode(_ENCODING)))
        self._sent_s = time.perf_counter()
        with self._noting_errors():
            self._transport.write(data)

    def close(self) -> None:
        self._transport.close()

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.exchanges[-1].error = str(error) or type(error).__name__
            raise


class Replay:
    """A transport that answers as recorded, without waiting, and refuses any other request."""

    def __init__(self, exchanges: Iterable[Exchange]) -> None:
        self._remaining = deque(exchanges)
        self._unread, self._error = "", ""
        if self._remaining and not self._remaining[0].sent:
            self._begin_next()

    def read(self, timeout_s: float, /) -> bytes:
        received, self._unread = self._unread, ""
        if self._error and not received:
            raise OSError(self._error)
        return received.encode(_ENCODING, "replace")

    def write(self, data: bytes, /) -> None:
        sent = data.decode(_ENCODING)
        if not self._remaining or sent != self._remaining[0].sent:
            recorded = f"has {self._remaining[0].sent!a}" if self._remaining else "ends"
            raise InstrumentProblem(
                Fault.GARBLED, f"The driver sends {sent!a} where the record {recorded}."
            )
        self._begin_next()
        if self._error and not self._unread:
            raise OSError(self._error)

    def close(self) -> None:
        pass

    def _begin_next(self) -> None:
        exchange = self._remaining.popleft()
        self._unread, self._error = exchange.received, exchange.error
