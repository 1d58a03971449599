"""A device that knows one conversation by heart."""


class Dialogue:
    """A simulator made of (request, reply) pairs, which fails on any other request."""

    def __init__(self, *exchanges):
        self.remaining = list(exchanges)

    def respond(self, received):
        assert self.remaining, f"{received!r} came after the end of the dialogue"
        expected, reply = self.remaining.pop(0)
        assert received == expected
        return reply
