"""The explanations of a saved verdict, made only when the grader asks."""

from functools import lru_cache

from workbench.bench.grade.grading import GradingSession
from workbench.explanations.explainer import Explainer, Explanation
from workbench.models.model import Model
from workbench.models.model_file import AnyModel
from workbench.progress import Progress
from workbench.project.entries import Entry

_explainer = lru_cache(maxsize=8)(Explainer)


def explain_verdict(
    session: GradingSession, entry: Entry, turn: int, progress: Progress
) -> tuple[Explanation, bool] | None:
    """Return one of a verdict's explanations, and whether another follows it.

    There is one for each class or number that a model gave. Only the models that gave a verdict
    can explain it, so there is none once they are out of use.
    """
    history, scheme = session.project.history, session.usable_scheme
    if not (scheme and scheme.scheme == history.assessment(entry.sample_id).scheme):
        return None
    models = sorted(scheme.sample_models, key=lambda model: not isinstance(model, Model))
    asked = [(model, target) for model in models for target in _targets(model)][turn:]
    if not asked:
        return None
    sample = history.sample(entry.sample_id)
    return _explainer(*asked[0]).explain(sample, progress=progress), len(asked) > 1


def _targets(model: AnyModel) -> list[int]:
    """A weak target is never given as a number, so it has nothing to explain."""
    if isinstance(model, Model):
        return [0]
    return [at for at, target in enumerate(model.card.targets) if not target.weakness]
