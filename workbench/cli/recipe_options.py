"""The options that choose a recipe, and say how it is validated."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from pathlib import Path

from workbench.cli.data_options import (
    DATA_HELP,
    add_data_options,
    add_scale_option,
    load_dataset,
    load_second_dataset,
)
from workbench.cli.output import Output
from workbench.features.pretrained.weights import (
    WEIGHTS_BYTES,
    WEIGHTS_NAME,
    download_weights,
    find_weights,
)
from workbench.recipes.presets import PRESETS, preset, validation_for
from workbench.recipes.recipe import Recipe
from workbench.samples import Dataset
from workbench.validation.splits import ValidationSettings


def add_recipe_options(parser: ArgumentParser, default: str | None = None, *others: str) -> None:
    options = parser.add_argument_group("recipe")
    options.add_argument(
        "--recipe",
        type=str.lower,
        choices=[*PRESETS, *others],
        default=default,
        required=default is None,
        metavar="RECIPE",
        help="%(choices)s" + (" (default: %(default)s)" if default else ""),
    )
    add_set_option(options, "change a setting; `leafbench recipes` lists them")
    options.add_argument(
        "--published", action="store_true", help="take the paper's settings and validation"
    )


def add_set_option(options: _ActionsContainer, help_text: str) -> None:
    options.add_argument(
        "--set", type=_assignment, action="append", default=[], metavar="NAME=VALUE", help=help_text
    )


def add_study_options(
    parser: ArgumentParser, default_recipe: str | None = None, *others: str
) -> None:
    """Add the data, the recipe and the validation. `others` are recipes that are no presets."""
    parser.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
    add_recipe_options(parser, default_recipe, *others)
    add_data_options(parser)
    add_scale_option(parser)
    usual = ValidationSettings()
    options = parser.add_argument_group("validation")
    method = options.add_mutually_exclusive_group()
    method.add_argument("--folds", type=int, metavar="N", help=f"default: {usual.folds}")
    method.add_argument(
        "--split", type=float, metavar="SHARE", help="hold out this share, such as 0.3, instead"
    )
    options.add_argument("--repeats", type=int, metavar="N", help=f"default: {usual.repeats}")
    options.add_argument("--seed", type=int, metavar="N", help=f"default: {usual.seed}")
    options.add_argument(
        "--hold-out",
        type=str.lower,
        choices=("groups", "batches"),
        help=f"what stays whole on one side of a split (default: {usual.hold_out})",
    )
    options.add_argument("--test", type=Path, metavar="DATA", help="score on this second set")
    options.add_argument(
        "--test-dataset", default="", metavar="NAME", help="score on this dataset of a project"
    )


def recipe_of(arguments: Namespace, output: Output) -> Recipe:
    """Give the recipe, ready to run: to name the pretrained network is to ask for its weights."""
    recipe = preset(arguments.recipe, arguments.published).typed(dict(arguments.set))
    require_weights(recipe, output)
    return recipe


def require_weights(recipe: Recipe, output: Output) -> None:
    if "pretrained" in recipe.features and find_weights() is None:
        fetch_weights(output)


def fetch_weights(output: Output) -> Path:
    output.say(f"Downloading the weights of {WEIGHTS_NAME} ({WEIGHTS_BYTES / 1e6:.0f} MB), once.")
    return download_weights(output.progress)


def validation_of(arguments: Namespace) -> ValidationSettings:
    given = (
        arguments.folds,
        arguments.split,
        arguments.repeats,
        arguments.seed,
        arguments.hold_out,
    )
    return validation_for(arguments.recipe, arguments.published, *given)


def datasets_of(
    arguments: Namespace, recipe: Recipe, output: Output
) -> tuple[Dataset, Dataset | None]:
    """Give the data to learn from, and the second set if there is one."""
    dataset = load_dataset(arguments.data, arguments, recipe, output)
    if not (arguments.test or arguments.test_dataset):
        return dataset, None
    path, name = arguments.test or arguments.data, arguments.test_dataset
    return dataset, load_second_dataset(path, name, dataset, arguments, recipe, output)


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()
