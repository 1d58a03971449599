"""`leafbench features`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.bench.report.result_tables import measure_features, write_features
from workbench.cli.data_options import add_data_options, load_inputs
from workbench.cli.output import Json, Output, simulated_mark
from workbench.cli.recipe_options import add_recipe_options, recipe_of
from workbench.cli.table_options import add_table_option, check_table
from workbench.recipes.extraction import NoneUsable
from workbench.recipes.recipe import Recipe
from workbench.samples import Sample


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", type=Path, nargs="+", metavar="INPUT", help="files, folders or tables"
    )
    add_recipe_options(parser)
    add_table_option(parser, "--out", "the features")
    add_data_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    check_table(arguments, *arguments.inputs)
    recipe = recipe_of(arguments, output)
    loaded = load_inputs(arguments.inputs, arguments, recipe.needs, output)
    output.fail(*loaded.problems)
    rows = _rows(loaded.samples, recipe, arguments.table, output) if loaded.samples else []
    if output.as_json:
        output.json(rows)
    elif not arguments.table:
        _print(rows, output)


def _rows(samples: list[Sample], recipe: Recipe, file: Path | None, output: Output) -> list[Json]:
    try:
        extraction = measure_features(samples, recipe, output.progress)
    except NoneUsable as problem:
        output.fail(*problem.left_out)
        return []
    output.fail(*extraction.left_out)
    if file:
        write_features(extraction, file)
        output.say(f"Wrote {file}.")
    (table,) = extraction.tables
    return [
        {
            "name": sample.name,
            "features": dict(zip(table.feature_names, vector.tolist(), strict=True)),
            "simulated": sample.simulated,
        }
        for sample, vector in zip(extraction.samples, table.vectors, strict=True)
    ]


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
