"""`leafbench selftest`."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from workbench import __version__
from workbench.bench.selftest.runner import passed, run_checks
from workbench.cli.output import Output

# In this order: the window opens the project that the recipes leave.
PARTS = {
    "Instruments": "workbench.bench.selftest.instruments",
    "Files": "workbench.bench.selftest.files",
    "Recipes": "workbench.bench.selftest.recipes",
    "Schemes": "workbench.bench.selftest.schemes",
    "Numbers": "workbench.bench.selftest.numbers",
    "Window": "workbench.ui.selftest_window",
}


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "It works in a temporary folder, and opens no real instrument."


def run(arguments: Namespace, output: Output) -> None:
    results = run_checks(PARTS, output.progress)
    output.failed = not passed(results)
    if output.as_json:
        checks = list(map(asdict, results))
        output.json({"passed": not output.failed, "version": __version__, "checks": checks})
        return
    rows = [(each.result, each.part, each.name, each.detail) for each in results]
    output.table(("Result", "Part", "Check", "Detail"), rows)
    output.line()
    output.line(f"Leafbench {__version__} {'FAILED' if output.failed else 'passed'} its self-test.")
