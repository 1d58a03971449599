"""What a project knows of its products, for whoever writes their terms."""

from workbench.bench.moisture import MOISTURE
from workbench.bench.scales import ordered_classes
from workbench.grading.factors import COLOUR_SPREAD, LAB
from workbench.grading.schemes import CLASS
from workbench.project.entries import Search
from workbench.project.models import ModelState
from workbench.project.project import Project


def known_products(project: Project) -> list[str]:
    return sorted(
        {each.product for each in project.models.all()}
        | {each.product for each in project.schemes.all()}
    )


def known_grades(project: Project, product: str) -> list[str]:
    """List the grades that the product's models or its graders give, in the scale's order."""
    if version := project.schemes.current(product):
        given = project.history.names("final_grade", Search(product=product))
        return list(dict.fromkeys([*version.scheme.scale, *given]))
    models = [
        model.summary
        for model in project.models.all()
        if model.product == product and model.state is not ModelState.RETIRED
    ]
    grades = [grade for each in models for grade in each.get("classes", ())]
    grades += project.history.names("final_grade", Search(product=product))
    order, scale = ordered_classes(grades, models[0].get("scale", ()) if models else ())
    return list(scale or order)


def known_levels(project: Project, product: str) -> dict[str, list[str]]:
    """Give the classes of each factor for which they are fixed, by its case-folded name."""
    if version := project.schemes.current(product):
        return {each.name.casefold(): list(each.levels) for each in version.scheme.factors}
    return {CLASS: known_grades(project, product)}


def known_factors(project: Project, product: str) -> list[str]:
    """List the usual factors, and those of the product's latest lot."""
    last = project.history.search(Search(product=product), limit=1)
    samples = project.history.factors(Search(lot_id=last[0].lot_id)).values() if last else ()
    names = (name for factors in samples for name in factors)
    predicted = (name for model in project.models.approved(product) for name in model.targets)
    return list(dict.fromkeys([MOISTURE, *predicted, *LAB, COLOUR_SPREAD, *names]))
