import csv
import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from instruments.ftnir.simulator import tea_spectra
from workbench.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=lambda word: pytest.fail(f"{word} in JSON"))


@pytest.fixture(scope="session")
def leafbench():
    def run(*words):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            try:
                status = main([str(word) for word in words])
            except SystemExit as stop:
                status = stop.code
        return Run(status, out.getvalue(), err.getvalue())

    return run


@pytest.fixture(scope="session")
def harvests(tmp_path_factory):
    """Give two tables of simulated tea spectra: an old harvest and a new one."""
    paths = []
    for year in (2024, 2025):
        spectra = list(tea_spectra(48, year=year, gardens_per_origin=4, points=60))
        paths.append(tmp_path_factory.mktemp("harvest") / f"{year}.csv")
        with paths[-1].open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([*spectra[0].columns, "simulated", *spectra[0].x.round(2)])
            writer.writerows([*each.columns.values(), "yes", *each.y] for each in spectra)
    return paths
