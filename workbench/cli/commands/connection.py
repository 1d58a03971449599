"""`leafbench connection`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, astuple
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.link import list_ports
from workbench.bench.connection_check.check import ConnectionCheck, replay
from workbench.bench.connection_check.procedures import PROCEDURES, CheckStep
from workbench.bench.connection_check.report import CheckReport, read_report
from workbench.bench.spectrophotometer.connection import SIMULATOR
from workbench.cli.output import Output

_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "With no instrument and no record, it lists the serial ports and opens none."
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument("instrument", nargs="?", type=str.lower, choices=PROCEDURES)
    subject.add_argument(
        "--replay", type=Path, metavar="JSON", help="run the driver against a saved check"
    )
    parser.add_argument("--port", help=f"such as COM3 or /dev/ttyUSB0, or {SIMULATOR}")
    parser.add_argument(
        "--out", type=Path, metavar="JSON", help="the record to write (default: a new file here)"
    )


def run(arguments: Namespace, output: Output) -> None:
    if arguments.instrument:
        _check(arguments, output)
    elif arguments.port or arguments.out:
        raise Problem(f"--port and --out go with an instrument: {', '.join(PROCEDURES)}.")
    elif arguments.replay:
        _show(replay(read_report(arguments.replay)), output)
    else:
        _list_ports(output)


def _list_ports(output: Output) -> None:
    ports = list_ports()
    if output.as_json:
        output.json({"ports": list(map(asdict, ports))})
    elif ports:
        output.table(("Port", "Description", "USB id", "USB serial"), map(astuple, ports))
    else:
        output.line("This computer has no serial port. Is the instrument plugged in?")


def _check(arguments: Namespace, output: Output) -> None:
    if not arguments.port:
        raise Problem("Name the instrument's --port. `leafbench connection` lists them.")
    check = ConnectionCheck(arguments.instrument, arguments.port)
    file = arguments.out or Path(f"{check.report.file_stem}.json")
    if file.suffix.lower() != ".json":
        raise FileProblem(str(file), "a record is JSON, so its name must end in .json")
    check.report.save(file)  # A folder that refuses it is found before the operator's work.
    try:
        while step := check.due:
            check.advance(arguments.port == SIMULATOR or _prompt(step, output))
    finally:
        check.close()
        check.report.save(file)
        output.say(f"The bytes exchanged are in {file}.")
    _show(check.report, output)


def _prompt(step: CheckStep, output: Output) -> bool:
    """Wait for the operator, and give the answer if the step is a question."""
    while step.prompt:
        output.say(f"{step.prompt} {'Then press Enter.' if step.action else 'Type y or n.'}")
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise Problem("The check needs somebody at the keyboard.")
        answer = True if step.action else _ANSWERS.get(line.strip().lower())
        if answer is not None:
            return answer
    return True


def _show(report: CheckReport, output: Output) -> None:
    output.failed = not report.passed
    if output.as_json:
        output.json(report.model_dump(mode="json"))
        return
    rows = [("passed" if s.passed else "failed", s.name, s.detail) for s in report.steps]
    output.table(("Result", "Step", "Detail"), rows)
    output.line()
    output.line(f"The connection check {'passed' if report.passed else 'FAILED'}.")
