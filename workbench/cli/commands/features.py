"""`leafbench features`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import Problem
from workbench.cli.data_options import add_data_options, load_inputs
from workbench.cli.output import Json, Output, simulated_mark
from workbench.cli.recipe_options import add_recipe_options, recipe_of
from workbench.recipes.expectation import expectation_of
from workbench.recipes.extraction import extract


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", type=Path, nargs="+", metavar="INPUT", help="files, folders or tables"
    )
    add_recipe_options(parser)
    add_data_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    recipe = recipe_of(arguments, output)
    if recipe.is_auto:
        raise Problem("auto has no features of its own. Name another recipe.")
    if recipe.settings.get("augment"):
        recipe = recipe.changed({"augment": False})
    loaded = load_inputs(arguments.inputs, arguments, recipe, output)
    output.fail(*loaded.problems)
    rows: list[Json] = []
    if samples := loaded.samples:
        measured = [(recipe, expectation_of(recipe, samples))]
        extraction = extract(samples, measured, output.progress, judge=False)
        output.fail(*extraction.left_out)
        (table,) = extraction.tables
        rows = [
            {
                "name": sample.name,
                "features": dict(zip(table.feature_names, vector.tolist(), strict=True)),
                "simulated": sample.simulated,
            }
            for sample, vector in zip(extraction.samples, table.vectors, strict=True)
        ]
    if output.as_json:
        output.json(rows)
    else:
        _print(rows, output)


def _print(rows: list[Json], output: Output) -> None:
    """Put whichever are fewer, samples or features, across the page."""
    if not rows:
        return
    names = [f"{row['name']} {simulated_mark(row['simulated'])}".strip() for row in rows]
    grid = [
        ["", *rows[0]["features"]],
        *([name, *row["features"].values()] for name, row in zip(names, rows, strict=True)),
    ]
    titles, *body = grid if len(grid) >= len(grid[0]) else map(list, zip(*grid, strict=True))
    output.table(titles, body, places=5)
