"""`leafbench evaluate` and `leafbench train` with the recipe `injury`."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.measure.masks import load_painted_leaves
from workbench.bench.measure.teaching import PaintedLeaf, Prediction, train_injury
from workbench.cli.output import Output
from workbench.cli.recipe_options import validation_of
from workbench.models.injury import RECIPE, InjuryCard
from workbench.models.injury_file import save_injury_model

_NOT_FOR_INJURY = ("set", "published", "positive", "target", "dataset", "test_dataset", "sheet",
                   "hold_out", "scale")  # fmt: skip


def run(arguments: Namespace, output: Output, model_file: Path | None) -> None:
    for option in _NOT_FOR_INJURY:
        if getattr(arguments, option, None):
            raise Problem(f"The recipe {RECIPE} takes no --{option.replace('_', '-')}.")
    settings = validation_of(arguments).model_copy(update={"repeats": arguments.repeats or 1})
    leaves = _leaves(arguments.data, arguments, output)
    test = _leaves(arguments.test, arguments, output) if arguments.test else []
    name = arguments.data.resolve().name
    model, predictions = train_injury(leaves, name, settings, test, output.progress)
    if model_file:
        save_injury_model(model, model_file)
        output.say(f"Saved the model as {model_file}.")
    _report(model.card, predictions, output)


def _leaves(path: Path, arguments: Namespace, output: Output) -> list[PaintedLeaf]:
    names = ("encoding", "bit_depth", "group", "batch", "sample")
    options = LoadOptions(**{name: getattr(arguments, name) for name in names})
    leaves, problems = load_painted_leaves(path, options, output.progress)
    output.fail(*problems)
    if not leaves:
        raise Problem(f"No leaf with a mask could be read from {path.name}.")
    return leaves


def _report(card: InjuryCard, predictions: list[Prediction], output: Output) -> None:
    scores = card.scores
    assert scores
    if output.as_json:
        about = card.model_dump(include={"dataset", "leaves", "validation", "simulated"})
        answers = [asdict(each) for each in predictions]
        output.json({"recipe": RECIPE, **about, **scores.model_dump(), "predictions": answers})
        return
    output.line(f"Injury from {card.leaves} leaves of {card.dataset}; {card.validation}.")
    if scores.mean_error is None:
        output.line("No held-out leaf has a full mask, so the error is estimated from strokes.")
    else:
        output.line(f"Mean error {scores.mean_error:.2f} points, bias {scores.bias:+.2f}.")
    if (margin := scores.margin(10)) is not None:
        output.line(f"An injury of 10 % is given as within {margin:.1f} points.")
    output.section("Held-out pixels", ["Tissue", "Recall"], scores.recall.items())
