"""The check tile, which shows at the start of each shift that the instrument still reads true."""

from datetime import timedelta

from workbench.bench.spectrophotometer.colour import leaf_colour
from workbench.bench.spectrophotometer.connection import Connection
from workbench.project.tiles import Lab, TileCheck, TileReference


class CheckTile:
    """The tile of whichever instrument is connected."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._station = connection.station
        self._tiles = connection.project.tiles

    @property
    def reference(self) -> TileReference | None:
        return self._tiles.reference(self._key)

    @property
    def cleared(self) -> bool:
        """Whether the last check was made this shift, by this reference, and is in tolerance."""
        reference, checks, settings = self.reference, self.checks(1), self._station.settings
        return any(
            reference
            and check.reference_id == reference.id
            and check.delta_e <= settings.tile_tolerance
            and abs(self._connection.now() - check.at) < timedelta(hours=settings.shift_hours)
            for check in checks
        )

    def checks(self, last: int = 60) -> list[TileCheck]:
        return self._tiles.checks(self._key, last)

    def measure_reference(self) -> None:
        self._tiles.set_reference(self._key, self._measure(), self._station.settings.tile_tolerance)

    def check(self) -> TileCheck:
        """Measure the tile. Out of tolerance, the calibration is not to be trusted either."""
        from workbench.features.colour import ciede2000

        connection, settings, reference = self._connection, self._station.settings, self.reference
        assert reference
        assert connection.origin
        lab = self._measure()
        if reference.tolerance != settings.tile_tolerance:
            self._tiles.set_reference(self._key, reference.lab, settings.tile_tolerance)
        check = self._tiles.record(
            self._key,
            lab,
            float(ciede2000(reference.lab, lab)),
            operator=settings.last_operator,
            simulated=connection.origin.simulated,
            at=connection.now(),
        )
        if not check.passed:
            connection.void_calibration()
        return check

    @property
    def _key(self) -> str:
        """A tile has another colour under each specular mode and illuminant."""
        connection, illuminant = self._connection, self._station.settings.illuminant
        return f"{connection.identity}, specular {connection.method.specular}, {illuminant}"

    def _measure(self) -> Lab:
        if simulation := self._connection.simulation:
            simulation.place_tile()
        colour = leaf_colour([self._connection.measure()], self._station.settings.illuminant)
        lightness, a, b = colour.mean[-3:].tolist()
        return lightness, a, b
