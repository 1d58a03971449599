from types import SimpleNamespace

import pytest
from serial import SerialBase
from serial.tools.list_ports_common import ListPortInfo

from instruments.errors import Fault, InstrumentProblem
from instruments.link import Link, Port, list_ports, open_port
from instruments.simulated_link import Mishap, SimulatedLink
from tests.instruments.pty_server import PtyServer

ECHO = SimpleNamespace(respond=lambda received: received)


def test_usb_ports_are_listed_first_with_their_identity(monkeypatch):
    com1, com9, com10 = (ListPortInfo(f"COM{n}", skip_link_detection=True) for n in (1, 9, 10))
    com10.description, com10.vid, com10.pid, com10.serial_number = "Adapter", 0x403, 0x6001, "A1"
    monkeypatch.setattr("instruments.link.comports", lambda: [com9, com10, com1])
    usb = Port("COM10", "Adapter", "0403:6001", "A1")
    assert list_ports() == [usb, Port("COM1"), Port("COM9")]


def test_a_missing_port_is_named(tmp_path):
    with pytest.raises(InstrumentProblem, match="absent cannot be opened") as caught:
        open_port(str(tmp_path / "absent"), 9600)
    assert caught.value.fault is Fault.PORT_UNAVAILABLE


def test_what_came_unasked_is_no_reply():
    link = Link(SimulatedLink(ECHO), "echo")
    link.send(b"old\r\n")
    link.send(b"new\r\n")
    assert link.receive_line(1) == b"new"


def test_a_late_reply_comes_ahead_of_the_next():
    cable = SimulatedLink(ECHO)
    cable.inject(Mishap.LATE_REPLY)
    cable.write(b"1")
    assert cable.read(0) == b""
    cable.write(b"2")
    assert cable.read(0) == b"12"


def test_a_line_that_never_falls_quiet_is_given_up():
    chatter = SimpleNamespace(read=lambda timeout_s: b"?" * 100)
    with pytest.raises(InstrumentProblem, match="garbled"):
        Link(chatter, "scale").send(b"hello")
    with pytest.raises(InstrumentProblem, match="garbled"):
        Link(chatter, "scale").receive_line(60)


def test_a_port_that_was_closed_counts_as_disconnected():
    with PtyServer(ECHO) as server:
        link = Link(open_port(server.device, 9600), "echo")
        link.close()
        with pytest.raises(InstrumentProblem, match="was lost"):
            link.send(b"late")


class WindowsAdapter(SerialBase):
    """A USB adapter that loses the request going out whenever its port is configured again.

    pyserial's own `SerialBase` decides when that happens. Replies come a byte at a time.
    """

    in_waiting = 0

    def open(self):
        self.is_open, self.going_out, self.reads = True, b"", 0

    def _reconfigure_port(self):
        self.going_out = b""

    def write(self, data):
        self.going_out = data

    def read(self, size=1):
        self.reads += 1
        size = min(size, self.reads % 2)
        taken, self.going_out = self.going_out[:size], self.going_out[size:]
        return taken

    def close(self):
        self.is_open = False


def test_the_port_is_never_configured_again_once_open(monkeypatch):
    monkeypatch.setattr("serial.Serial", WindowsAdapter)
    link = Link(open_port("COM3", 9600), "echo")
    link.send(b"first\r\n")
    assert link.receive_line(5) == b"first"
    link.send(b"second")
    assert link.receive(6, 6) == b"second"
