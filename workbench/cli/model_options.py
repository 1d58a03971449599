"""The options of the commands that read or write a model file."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from instruments.errors import FileProblem, Problem
from workbench.bench.collect.properties import listed_targets
from workbench.cli.data_options import add_target_option
from workbench.cli.recipe_options import add_set_option
from workbench.files import try_writing
from workbench.models.injury_file import is_injury_model
from workbench.models.model_file import SUFFIX, AnyModel, load_any_model, read_any_model
from workbench.models.numeric_model import NumericModel
from workbench.recipes.steps import Abstention


def add_model_argument(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help="a model file")
    add_set_option(parser, "accept another error, as in accepted_error=0.1")
    add_target_option(parser, "of a model of numbers, only these (default: all)")


def add_out_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="MODEL", help=f"such as tea{SUFFIX}"
    )
    parser.add_argument(
        "--with-samples",
        action="store_true",
        help="keep the training samples' names and small photos in the file",
    )


def model_of(arguments: Namespace) -> AnyModel:
    """Load the model, with the accepted error of `--set` if there is one."""
    if arguments.model.is_dir():
        raise FileProblem(str(arguments.model), f"is a folder. Name the {SUFFIX} file first.")
    model = load_any_model(arguments.model)
    if isinstance(model, NumericModel):
        if arguments.set:
            raise Problem("Nothing can be set on a saved model of numbers. Train again.")
        return _with_targets(model, arguments.target)
    if arguments.target:
        raise FileProblem(arguments.model.name, "names classes, so it takes no --target.")
    for name, value in arguments.set:
        if name.lower().replace("-", "_") != "accepted_error":
            raise Problem(
                f"Only accepted_error can be set on a saved model. For {name}, train again."
            )
        model = model.accepting(
            model.card.best_recipe.typed({name: value}).part(Abstention).accepted_error
        )
    return model


def _with_targets(model: NumericModel, targets: Sequence[str]) -> NumericModel:
    """A name that holds a comma is not taken for a list."""
    own = {key.casefold() for each in model.card.targets for key in (each.name, each.heading)}
    lists = ([each] if each.casefold() in own else listed_targets(each) for each in targets)
    names = [name for each in lists for name in each]
    return model.only(names) if names else model


def require_writable(target: Path) -> None:
    """Find out before the training, which may take minutes."""
    try:
        try_writing(target.parent)
        if target.exists() and (not target.is_file() or target.stat().st_size):
            _require_model(target)
    except OSError as error:
        raise FileProblem(str(target), f"cannot be written: {error.strerror}") from error


def _require_model(target: Path) -> None:
    refusal = FileProblem(
        str(target), "is there already and is not a model. Choose another name for --out."
    )
    if not target.is_file():
        raise refusal
    try:
        if not is_injury_model(target):
            read_any_model(target)
    except Problem as problem:
        raise refusal from problem
