"""What the commands on a project's record share: finding a lot, signing, and the outbox."""

import getpass
import sys
from argparse import ArgumentParser, Namespace, _ActionsContainer

from instruments.errors import Problem
from workbench.bench.people import PinNeeded, needs_pin, sign
from workbench.bench.report.outbox import deliver
from workbench.cli.output import Output
from workbench.project.acts import Act, Signature
from workbench.project.lots import Lot
from workbench.project.project import Project
from workbench.station import Station


def add_operator_option(parser: _ActionsContainer) -> None:
    parser.add_argument("--operator", default="", metavar="NAME", help="your name, for the record")


def add_signing_options(parser: ArgumentParser) -> None:
    add_operator_option(parser)
    parser.add_argument(
        "--allowed-by",
        default="",
        metavar="NAME",
        help="whose PIN allows this, if not the operator's; it is read from standard input",
    )


def signature(project: Project, act: Act, arguments: Namespace) -> Signature:
    """Ask for a PIN where one is needed. It is no option, since others can see a command line."""
    name, pin = arguments.allowed_by or arguments.operator, ""
    if needs_pin(project, act) and sys.stdin:
        pin = getpass.getpass(f"{name}'s PIN: ") if sys.stdin.isatty() else sys.stdin.readline()
    try:
        return sign(project, act, arguments.operator, name, pin.strip())
    except PinNeeded as problem:
        advice = "Name that person with --allowed-by, and type the PIN or pipe it in."
        raise Problem(f"{problem} {advice}") from problem


def find_lot(project: Project, name: str, product: str = "") -> Lot:
    wanted = product.strip().casefold()
    lots = [lot for lot in project.lots.named(name) if wanted in ("", lot.product.casefold())]
    if not lots:
        raise Problem(f"{project.name} has no such lot as “{name}”. `leafbench lots` lists them.")
    if len(lots) > 1:
        products = ", ".join(f"“{lot.product}”" for lot in lots)
        raise Problem(f"Several products have a lot “{name}”. Give --product: {products}.")
    return lots[0]


def deliver_lots(project: Project, output: Output) -> None:
    """Write what is due to the station's folder. If that is away, the command still succeeded."""
    try:
        deliver(project, Station().settings)
    except Problem as problem:
        output.say(str(problem))
