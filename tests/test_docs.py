"""The README and the manual: their commands run, and what they point to exists."""

import csv
import json
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from instruments.files.spectra import read_spectra
from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import write_specimen
from tests.mixtures import calibration, mixtures
from tests.mixtures import write_table as write_values
from tests.second_instrument import distorted, on_unit
from tests.simulated_data import leaves, spectra, trays
from workbench.bench.collect.loading import load_samples
from workbench.cli.main import COMMANDS, _parser, main
from workbench.recipes.candidates import COMPARISONS
from workbench.station import StationSettings

ROOT = Path(__file__).parents[1]
MANUAL = sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("resources/guide/*.md")])
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
TEXTS = {page: page.read_text("utf-8") for page in PAGES}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
OWN_PATH = re.compile(
    r"(?<![\w/.])(?:\.ci|\.github|docs|instruments|packaging|tests|workbench)/[\w/.-]*"
)
# They open the window or need a download. Each has tests of its own.
ONLY_PARSED = ("demo", "selftest", "weights")


def blocks(text, language):
    return [content for kind, content in FENCE.findall(text) if kind == language]


def commands(text):
    lines = "".join(blocks(text, "sh")).splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def leafbench_arguments(text):
    for words in commands(text):
        if words[0] == "leafbench":
            yield words[1:]
        elif words[:2] == ["python", "packaging/start.py"] and not {"test", "bundle"} & {*words}:
            yield words[2:]


def is_only_parsed(words):
    return not words or words[0] in (*ONLY_PARSED, "--project")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", TEXTS[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def write_table(path, dataset, columns):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*columns, *dataset.samples[0].spectra[0].x])
        for sample in dataset.samples:
            cells = [getattr(sample, field) for field in columns.values()]
            writer.writerows([*cells, *spectrum.y] for spectrum in sample.spectra)


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """Give a folder with tiny simulated files, under the names that the examples use."""
    folder = tmp_path_factory.mktemp("examples")
    photos = {folder / "trays" / each.label / f"{each.name}.png": each for each in trays().samples}
    photos |= {folder / "today" / f"{each.name}.png": each for each in trays(1, seed=1).samples}
    for path, sample in photos.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(sample.photos[0].content)
    write_table(folder / "leaves.csv", leaves(), {"leaf": "name", "grade": "label"})
    for year in (2024, 2025):
        harvest = spectra(24, year=year, origins=("Anhui", "Yunnan"), gardens_per_origin=3)
        write_table(folder / f"{year}.csv", harvest, {"label": "label", "group": "group"})
    for seed, name in enumerate(("nir.csv", "later.csv")):
        write_values(folder / name, mixtures(20, seed))
    calibration().model.save(folder / "first.leafmodel")
    both = mixtures(12, seed=2)
    write_table(folder / "on-first.csv", both, {"id": "name"})
    write_table(folder / "on-second.csv", on_unit(both, "", distorted()), {"id": "name"})
    (scan,) = tea_spectra(1, points=120, seed=1)
    write_specimen(folder / "scan.0", scan.x, scan.y)
    return folder


def pages_with(find):
    pages = [page for page in PAGES if list(find(TEXTS[page]))]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def runnable(text):
    return [words for words in leafbench_arguments(text) if not is_only_parsed(words)]


@pages_with(runnable)
def test_the_commands_run_in_the_order_shown(page, examples, monkeypatch, capsys):
    monkeypatch.chdir(examples)
    for words in runnable(TEXTS[page]):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert status == 0, f"{shlex.join(words)}: {err}"
        assert json.loads(out) if "--json" in words else out


def test_the_python_examples_run_in_the_order_shown(examples, monkeypatch, capsys):
    monkeypatch.chdir(examples)
    exec("".join(blocks(TEXTS[ROOT / "docs" / "python.md"], "python")), {})
    printed = capsys.readouterr().out
    assert "Anhui" in printed
    assert "needs a photo" in printed


def test_commands_that_open_the_window_or_download_are_only_parsed():
    shown = [words for text in TEXTS.values() for words in leafbench_arguments(text)]
    for words in filter(is_only_parsed, shown):
        assert _parser(words).parse_args(words).command in (None, *ONLY_PARSED)


def test_the_bundle_is_not_built_but_has_the_options_shown():
    shown = [words for text in TEXTS.values() for words in commands(text) if "bundle" in words]
    options = {word for words in shown for word in words if word.startswith("--")}
    script = [sys.executable, ROOT / "packaging" / "bundle.py", "--help"]
    usage = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    assert options
    assert options <= set(usage.split())


def test_the_suite_and_the_tools_are_not_run_but_every_path_and_module_named_exists():
    whole = "\n".join(TEXTS.values())
    assert not [path for path in OWN_PATH.findall(whole) if not (ROOT / path.rstrip(".")).exists()]
    assert all(map(find_spec, re.findall(r"python -m ([\w.]+)", whole)))


@pages_with(LINK.findall)
def test_links_and_pictures_resolve(page):
    for path, anchor in LINK.findall(TEXTS[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    whole = "\n".join(TEXTS.values())
    assert all(f"({page.relative_to(ROOT).as_posix()})" in TEXTS[PAGES[0]] for page in MANUAL)
    assert all(f"images/{file.name})" in whole for file in ROOT.glob("docs/images/*"))


def test_every_command_and_comparison_is_described():
    text = TEXTS[ROOT / "docs" / "command-line.md"]
    assert not [name for name in (*COMMANDS, *COMPARISONS) if f"`{name}" not in text]


def test_the_station_example_and_defaults_are_true():
    text = TEXTS[ROOT / "docs" / "installing.md"]
    (example,) = blocks(text, "json")
    assert StationSettings.model_validate_json(example).grading_only
    rows = re.findall(r"^\| `(\w+)` \| `(.*?)` \|", text, re.MULTILINE)
    assert rows
    assert all(getattr(StationSettings(), field) == json.loads(value) for field, value in rows)


def test_the_table_examples_are_read(tmp_path):
    example, in_columns = blocks(TEXTS[ROOT / "docs" / "input-files.md"], "csv")
    (tmp_path / "table.csv").write_text(example)
    (spectrum,) = read_spectra(tmp_path / "table.csv")
    assert (spectrum.x.tolist(), spectrum.columns["label"]) == ([4000, 4004, 4008], "Yunnan")
    (path := tmp_path / "columns.csv").write_text(in_columns, "utf-8")
    samples = load_samples([path]).samples
    assert [(each.name, each.label) for each in samples] == [("A1", "Yunnan"), ("A2", "Fujian")]
