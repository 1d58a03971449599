"""The options that give a photo its scale, and those of the rule for broken grains."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from math import inf

from instruments.errors import Problem
from workbench.features.objects.calibrating import ScaleOptions
from workbench.features.objects.grain_sample import BrokenRule
from workbench.features.objects.mat_span import read_length_mm
from workbench.grading.notation import read_number


def add_scale_options(parser: ArgumentParser) -> None:
    scale = parser.add_mutually_exclusive_group()
    scale.add_argument(
        "--marks-mm", type=_positive, metavar="MM", help="the side of a square of four dots"
    )
    scale.add_argument(
        "--mm-per-px", type=_positive, metavar="MM", help="the scale, seen from straight above"
    )
    scale.add_argument(
        "--mat-mm",
        type=_length_mm,
        metavar="MM",
        help="the printed mat's long side by tape, between the corner marks' outer edges",
    )


def scale_options(arguments: Namespace) -> ScaleOptions:
    return ScaleOptions(arguments.mm_per_px, arguments.marks_mm, arguments.mat_mm)


def add_broken_options(parser: ArgumentParser) -> None:
    rule = parser.add_argument_group("broken grains")
    rule.add_argument(
        "--broken-below",
        type=_positive,
        default=BrokenRule().fraction,
        metavar="FRACTION",
        help="of a whole grain's length (default: %(default)s)",
    )
    rule.add_argument(
        "--whole-mm",
        type=_positive,
        metavar="MM",
        help="a whole grain's length (default: that of the photo's long grains)",
    )
    rule.add_argument(
        "--broken-by",
        type=str.lower,
        choices=("area", "count"),
        default=BrokenRule().basis,
        help="what the share is of (default: %(default)s)",
    )


def broken_rule(arguments: Namespace) -> BrokenRule:
    if arguments.broken_below >= 1:
        raise Problem("--broken-below is a fraction between 0 and 1, such as 0.75.")
    return BrokenRule(
        fraction=arguments.broken_below,
        whole_length_mm=arguments.whole_mm,
        basis=arguments.broken_by,
    )


def _length_mm(text: str) -> float:
    try:
        return _positive(str(read_length_mm(text)))
    except Problem as problem:
        raise ArgumentTypeError(str(problem)) from problem


def _positive(text: str) -> float:
    try:
        value = read_number(text) if "," in text else float(text)
    except (Problem, ValueError):
        value = 0
    if not 0 < value < inf:
        raise ArgumentTypeError(f'"{text}" is no number above 0, such as 0.25 or 170')
    return value
