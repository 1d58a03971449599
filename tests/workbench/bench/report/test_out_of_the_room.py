import csv
import json
import math
from datetime import date, timedelta
from decimal import Decimal

import pytest

from instruments.errors import FileProblem
from tests.workbench.graded_lots import ANA, bought_lot
from workbench.bench.record import change_station, close_lot, reopen_lot, void_lot
from workbench.bench.report.lot_summary import summarise_lot
from workbench.bench.report.lot_tables import write_search
from workbench.bench.report.outbox import deliver
from workbench.bench.report.totals import day_totals, grand_totals, list_lots
from workbench.project.entries import Search


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_failed_lots_value_is_never_added_to_what_is_due(project):
    failed = bought_lot(project, "L1", "ÁLVAREZ Núñez")
    passed = bought_lot(project, "L2", "a\u0301lvarez  núñez")
    passed.decide(1, "Pale", "Paler inside")
    close_lot(project, failed.lot.id, ANA)
    totals = grand_totals(day_totals(project, date.today()), by_supplier=True)
    assert [(each.supplier, each.unpassed, str(each.value)) for each in totals] == [
        ("ÁLVAREZ Núñez", "fail", "268.43"),
        ("ÁLVAREZ Núñez", None, "309.08"),
    ]
    assert len(list_lots(project, "alvarez nunez")) == 2


def test_lots_totals_and_export_agree(project, tmp_path):
    suppliers = ("Li Ming", "li ming", "Bo", "Cy")
    lots = [bought_lot(project, f"L{n}", name).lot for n, name in enumerate(suppliers)]
    close_lot(project, lots[0].id, ANA)
    void_lot(project, lots[3].id, "Entered twice", ANA)

    lines = day_totals(project, date.today())
    assert [(e.supplier, e.grade or e.outcome, e.samples, e.weight_kg) for e in lines[3:]] == [
        ("Li Ming", "Deep", 4, 130.5),
        ("Li Ming", "Pale", 2, 160.2),
        ("Li Ming", "rejected", 2, 24),
    ]
    [total] = grand_totals(lines)
    assert (total.weight_kg, total.value) == (436.05, 3 * Decimal("268.43"))
    assert sum(each.value or 0 for each in list_lots(project)) == total.value
    assert day_totals(project, date.today() - timedelta(days=1)) == []
    assert [each.lot.name for each in list_lots(project, "MING", limit=1)] == ["L1"]

    assert write_search(project, Search(), tmp_path / "all.csv") == 20
    rows = read_csv(tmp_path / "all.csv")
    assert math.fsum(float(row["Weight (kg)"] or 0) for row in rows) == pytest.approx(436.05)
    assert [row["Outcome"] for row in rows[2:5]] == ["graded", "void", "rejected"]
    assert (rows[0]["Lot: Village"], rows[0]["P(Pale)"]) == ("Yuxi", "0.9")
    assert write_search(project, Search(bale="b2"), tmp_path / "some.xlsx") == 4


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_the_outbox_catches_up_when_its_folder_is_back(project, station, tmp_path, suffix):
    close_lot(project, bought_lot(project, "Earlier").lot.id, ANA)
    folder = tmp_path / "实验室"
    change_station(station, project, {"outbox_folder": folder, "outbox_format": suffix}, ANA)
    lots = [close_lot(project, bought_lot(project, n).lot.id, ANA) for n in ("../a", "..\\a")]
    with pytest.raises(FileProblem, match="cannot be reached"):
        deliver(project, station.settings)
    folder.mkdir()
    written = deliver(project, station.settings)
    assert (len(written), set(written)) == (2, set(folder.iterdir()))
    assert deliver(project, station.settings) == []

    certificate = summarise_lot(project, lots[0].id).certificate
    reopen_lot(project, lots[0].id, "A late bale", ANA)
    [reopened] = deliver(project, station.settings)
    if suffix == "json":
        first, later = (json.loads(each.read_bytes())["lot"] for each in (written[0], reopened))
        assert (first["certificate"], first["value"], first["result"]) == (
            certificate,
            "268.43",
            "fail",
        )
        assert (later["id"], later["status"]) == (first["id"], "open")
    else:
        first, later = (read_csv(each)[0] for each in (written[0], reopened))
        assert (first["Certificate"], first["Lot result"]) == (certificate, "fail")
        assert int(later["Lot revision"]) > int(first["Lot revision"])
