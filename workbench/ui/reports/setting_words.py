"""A recipe's settings under the titles that the wizard's forms give them."""

from workbench.recipes.classifiers import CLASSIFIERS
from workbench.recipes.recipe import Changes, Recipe
from workbench.recipes.settings import Settings


def part_text(part: Settings) -> str:
    """Write one part's settings, a line each. Those that are not set are left out."""
    return "\n".join(_line(type(part), name, v) for name, v in part if v not in (None, "", ()))


def choice_text(recipe: Recipe, choice: Changes) -> str:
    """Write some of a recipe's settings on one line."""
    owners = {name: part for part in recipe.parts for name in part.model_fields}
    return "; ".join(
        CLASSIFIERS[value].title if name == "classifier" else _line(owners[name], name, value)
        for name, value in choice.items()
        if name == "classifier" or name in owners
    )


def _line(part: type[Settings], name: str, value: object) -> str:
    title = part.model_fields[name].title or name.replace("_", " ").capitalize()
    return f"{title}: {_value_text(value)}"


def _value_text(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.6g}"
        case tuple() | list():
            return ", ".join(map(_value_text, value))
        case _:
            return "not set" if value is None else str(value)
