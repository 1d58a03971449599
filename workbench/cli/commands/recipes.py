"""`leafbench recipes`."""

from argparse import ArgumentParser, Namespace

from workbench.cli.output import Json, Output
from workbench.models.injury import RECIPE as INJURY
from workbench.recipes.candidates import COMPARISONS
from workbench.recipes.classifiers import CLASSIFIERS
from workbench.recipes.feature_sets import FEATURE_SETS
from workbench.recipes.presets import PRESETS, preset
from workbench.recipes.recipe import Recipe, describe
from workbench.recipes.regression import PLS, RegressionRecipe

_LIMITS = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "to"}
_INJURY: Json = {
    "name": INJURY,
    "title": "Injury of whole leaves",
    "summary": "A pixel classifier for `measure --model`, learned from a table's mask column.",
    "comparisons": [],
    "settings": [],
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("recipe", nargs="?", metavar="RECIPE", help="list only this one")
    parser.add_argument("--published", action="store_true", help="show the papers' settings")


def run(arguments: Namespace, output: Output) -> None:
    published = arguments.published
    names = [name for name, each in PRESETS.items() if each.published or not published]
    names = (
        [arguments.recipe] if arguments.recipe else names if published else [*names, PLS, INJURY]
    )
    others = {INJURY: _INJURY, PLS: _pls()}
    listed = [others.get(name) or _described(preset(name, published)) for name in names]
    if output.as_json:
        output.json(listed)
        return
    for each in listed:
        output.line(f"{each['name']}: {each['title']}")
        output.line(each["summary"])
        if each["comparisons"]:
            output.line(f"For --vary: {', '.join(each['comparisons'])}")
        output.line()
        output.table(["For --set", "Meaning", "Takes"], map(_summary, each["settings"]))
        output.line()


def _described(recipe: Recipe) -> Json:
    return {
        "name": recipe.name,
        "title": PRESETS[recipe.name].title,
        "summary": PRESETS[recipe.name].summary,
        "comparisons": [name for name, each in COMPARISONS.items() if each.applies_to(recipe)],
        "settings": _settings(recipe),
    }


def _pls() -> Json:
    recipe = RegressionRecipe(name=PLS, features=("spectrum",), settings={"method": PLS})
    return {
        "name": PLS,
        "title": "Partial least squares",
        "summary": "One PLS regression for each --target. With --target, auto has these too.",
        "comparisons": [],
        "settings": _settings(recipe),
    }


def _settings(recipe: Recipe) -> list[Json]:
    frame = [
        ("features", recipe.features, "Feature sets", ", ".join(FEATURE_SETS)),
        ("classifier", recipe.classifier, "Classifier", ", ".join(CLASSIFIERS)),
    ]
    settings = [each for each in frame if each[1]]
    for part in recipe.parts:
        values = recipe.part(part).model_dump()
        settings += [
            (name, values[name], schema["title"], _allowed(schema))
            for name, schema in part.model_json_schema()["properties"].items()
        ]
    return [
        {
            "name": name,
            "value": value,
            "tuned": name in recipe.tuned,
            "title": title,
            "takes": takes,
        }
        for name, value, title, takes in settings
    ]


def _allowed(schema: Json) -> str:
    """Word a setting's JSON schema."""
    if "anyOf" in schema:
        return ", or ".join(map(_allowed, schema["anyOf"]))
    if "items" in schema:
        return f"any of {_allowed(schema['items'])}"
    if choices := schema.get("enum", [schema["const"]] if "const" in schema else None):
        return ", ".join(map(str, choices))
    limits = " ".join(f"{word} {schema[key]:g}" for key, word in _LIMITS.items() if key in schema)
    return {"boolean": "true, false", "null": "none"}.get(schema["type"], limits or schema["type"])


def _summary(setting: Json) -> list[str]:
    name = setting["name"]
    current = (
        f"{name} (chosen by the data)" if setting["tuned"] else describe({name: setting["value"]})
    )
    return [current, setting["title"], setting["takes"]]
