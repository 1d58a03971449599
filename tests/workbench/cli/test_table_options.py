import pytest

TABLE = "编号,label,水分(%),400,500,600,700\na,一级,12.5,.1,.2,.3,.4\nb,NA,9,.2,.3,.4,.5\n"


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(TABLE.encode("gbk"))
    return path


def test_inspect_gives_properties_and_says_what_it_understood(leafbench, table):
    assert "name its encoding" in leafbench("inspect", table).err
    run = leafbench("inspect", table, "--encoding", "GBK", "--unit", "nm", "--json")
    assert run.json[0]["properties"] == {"水分": {"value": 12.5, "unit": "%"}}
    assert run.err == (
        "Read 2 spectra in rows, 4 points from 400 to 700 nm, kind not stated; "
        'name from "编号"; label from "label"; properties from "水分(%)".\n'
    )


def test_rows_with_no_label_are_counted(leafbench, table):
    run = leafbench("features", table, "--encoding", "gbk", "--recipe", "tobacco-colour")
    assert "; 1 sample has no label." in run.err


def test_a_repeated_error_is_said_once_and_names_every_file(leafbench, tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.csv").write_bytes(TABLE.encode("gbk"))
    run = leafbench("colour", tmp_path)
    first, rest = run.err.splitlines()
    assert first.startswith("leafbench: a.csv: is not UTF-8 text")
    assert (run.status, rest) == (1, "leafbench: b.csv, c.csv: the same as a.csv")


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        ("XXYYXX", '6 rows joined into 3 samples by "tuin", which --as-property "tuin" undoes.'),
        ("XYXYXY", '(rows left out for disagreeing: 6), which --as-property "tuin" undoes.'),
    ],
)
def test_training_says_which_rows_it_joined_and_how_to_undo_it(leafbench, tmp_path, labels, said):
    rows = [f"{'aabbcc'[at]},{label},.1,.2,.3,.{at**2}" for at, label in enumerate(labels)]
    (path := tmp_path / "t.csv").write_text("\n".join(["tuin,label,400,500,600,700", *rows, ""]))
    run = leafbench("train", path, "--recipe", "tobacco-colour", "--out", tmp_path / "m")
    assert said in run.err
