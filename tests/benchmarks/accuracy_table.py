"""Rewrite the accuracy table in docs/figures.md: `python -m tests.benchmarks.accuracy_table`."""

import re
import sys
from pathlib import Path

from instruments.errors import Problem
from tests.public_data import public
from workbench.bench.train.training import train
from workbench.features.pretrained.weights import download_weights, find_weights
from workbench.recipes.presets import PRESETS, preset

PAGE = Path(__file__).parents[2] / "docs" / "figures.md"
PHOTO_RECIPES = ("tea-wavelet", "tea-glcm", "rice-weibull", "pretrained", "auto")
SPECTRUM_RECIPES = ("nir-origin", "auto")
# The title, the training data, a second dataset to test on, and the recipes that fit.
ROWS = (
    ("Munsell chips by value", "munsell", None, ("tobacco-colour", *SPECTRUM_RECIPES)),
    ("Coffee roast", "coffee", None, PHOTO_RECIPES),
    ("Rice, by batch", "rice", None, PHOTO_RECIPES),
    ("Rice without flash", "rice, no flash", None, PHOTO_RECIPES),
    ("Rice, flash to no flash", "rice", "rice, no flash", PHOTO_RECIPES),
    ("Cassava", "cassava", None, SPECTRUM_RECIPES),
    ("Tablets, by batch", "tablets", None, SPECTRUM_RECIPES),
    ("Olive oil, by oil", "olive oil", None, SPECTRUM_RECIPES),
    ("Cod otoliths, by haul", "cod", None, SPECTRUM_RECIPES),
)


def cells(data, test, name):
    def model(published):
        plan = PRESETS[name].published_validation if published else None
        return train(public(data), preset(name, published), plan, test and public(test)).model

    def figure(scores):
        return "{:.3f} ({:.2f} to {:.2f})".format(scores.value, *scores.interval)

    try:
        published = figure(model(True).card.scores) if PRESETS[name].published else ""
    except Problem as problem:
        print(problem, file=sys.stderr)
        published = "outside its range"
    card = model(False).card
    recipe = f"`auto`: {card.recipe.name}" if card.picked_by_auto else f"`{name}`"
    random = f"{card.random_scores.value:.3f}" if card.random_scores else ""
    return [recipe, published, figure(card.scores), random]


def main():
    if find_weights() is None:
        download_weights()
    lines = [
        "| Data | Recipe | As published | Default | Default, random folds |",
        "| --- " * 5 + "|",
    ]
    for title, data, test, recipes in ROWS:
        for name in recipes:
            shown = title if name == recipes[0] else ""
            lines.append(f"| {' | '.join([shown, *cells(data, test, name)])} |")
            print(lines[-1], flush=True)
    table = "\n".join(lines) + "\n"
    page = re.sub(r"(?m)^\| Data \| Recipe \|.*\n(\|.*\n)*", table, PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
