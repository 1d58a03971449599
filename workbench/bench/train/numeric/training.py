"""Training a calibration, with scores that no choice has seen."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from instruments.errors import Problem
from workbench import __version__
from workbench.bench.train.numeric.evaluation import NumericEvaluation, tested
from workbench.bench.train.numeric.fitting import find_outliers, fit_targets, held_out_means
from workbench.bench.train.numeric.references import (
    References,
    check_values,
    read_references,
    references_for,
)
from workbench.bench.train.readiness import (
    NO_GROUPS,
    Readiness,
    batch_notes,
    check_readings,
    held_out_together,
)
from workbench.bench.train.run_record import records_of, run_record
from workbench.models.archive import probes_from
from workbench.models.numeric_card import NumericCard
from workbench.models.numeric_model import NumericModel
from workbench.models.results import NumericResults
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import extract
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.regression import RegressionRecipe
from workbench.samples import Dataset
from workbench.validation.numeric_target import NumericTarget
from workbench.validation.splits import GroupSplitter, ValidationSettings, number_groups


def train_numbers(
    dataset: Dataset,
    targets: Sequence[str],
    recipe: RegressionRecipe,
    validation: ValidationSettings | None = None,
    test: Dataset | None = None,
    put_back: Collection[str] = (),
    progress: Progress = unwatched,
) -> NumericEvaluation:
    """Cross-validate a recipe for each target, then refit its best regressions to all samples.

    Gross spectral outliers are kept out, unless `put_back` holds their ids or names. With `test`,
    the finished model is also scored on that dataset.
    """
    validation = validation or ValidationSettings()
    references, _, notes = _checked(dataset, targets, recipe, validation, test)
    known = {key for each in dataset.samples for key in (each.id, each.name)}
    if unknown := set(put_back) - known:
        raise Problem(f"{dataset.name} has no sample {min(unknown)} to put back.")
    expects = input_spec_of(recipe, references.samples)
    extraction = extract(references.samples, [(recipe, expects)], progress)
    (table,) = extraction.tables
    outliers = find_outliers(recipe, table, table.batches, put_back)
    kept = [at for at in range(len(table)) if at not in outliers or outliers[at].put_back]
    table, samples = table.take(np.array(kept)), [extraction.samples[at] for at in kept]

    values = references.of(samples)
    splitter = (replace(table, groups=table.batches) if validation.by_batch else table).splitter()
    if extra := len(table) - len(np.unique(splitter.duplicates)):
        notes.append(f"{extra} of the samples are duplicates, kept on one side of every split.")
    numeric = [
        NumericTarget(name, unit, column, splitter)
        for name, unit, column in zip(references.names, references.units, values.T, strict=True)
    ]
    fitted = fit_targets(recipe, expects.x, table, numeric, validation, progress)
    card = NumericCard(
        recipe=recipe,
        expects=expects,
        targets=tuple(each.card for each in fitted),
        dataset=dataset.name,
        samples=len(table),
        simulated=any(each.simulated for each in samples),
        created=datetime.now(UTC),
        release=__version__,
        validation=splitter.describe(validation),
        plan=validation,
        outliers=tuple(outliers.values()),
        notes=tuple(notes),
    )
    chains, held_out = tuple(each.chains for each in fitted), held_out_means(fitted, len(table))
    validated = {each.card.name: each.residuals for each in fitted}
    left_out = (*references.problems, *extraction.left_out)
    kept_results = NumericResults(validated, record=run_record(left_out))
    probes = probes_from(samples, expects)
    model = NumericModel(card, chains, table, values, held_out, probes, kept_results)
    result = NumericEvaluation(model, records_of(table), validated, left_out)
    return tested(result, test, progress) if test else result


def numeric_readiness(
    dataset: Dataset,
    targets: Sequence[str],
    recipe: RegressionRecipe,
    validation: ValidationSettings,
    test: Dataset | None = None,
) -> Readiness:
    """Make the checks that need no features, so that the wizard can show them before a run."""
    try:
        _, splitter, notes = _checked(dataset, targets, recipe, validation, test)
    except Problem as problem:
        return Readiness(str(problem))
    how = splitter.describe(validation)
    return Readiness("", tuple(notes), f"tested on {test.name}" if test else how)


def _checked(
    dataset: Dataset,
    targets: Sequence[str],
    recipe: RegressionRecipe,
    validation: ValidationSettings,
    test: Dataset | None,
) -> tuple[References, GroupSplitter, list[str]]:
    references = read_references(dataset, targets)
    samples, notes = references.samples, batch_notes(references.samples, validation)
    everyone, names = np.arange(len(samples)), np.array(held_out_together(samples, validation))
    splitter = GroupSplitter(np.full(len(samples), ""), number_groups(names, everyone), everyone)
    for name, values in zip(references.names, references.of(samples).T, strict=True):
        check_values(name, values, everyone, splitter.groups)
    check_readings([recipe], samples)
    if without := len(dataset.samples) - len(samples):
        notes.append(f"{without} of the samples have no value and are left out.")
    if references.problems:
        notes.append(f"{len(references.problems)} of the values are text, and count as missing.")
    if references.tied:
        notes.append(
            "Many samples have the very same values, as replicate scans do, so those are kept on "
            "one side of every split."
        )
    if test:
        references_for(test, references.names, references.units)
    elif not any(names):
        notes.append(NO_GROUPS)
    return references, splitter, notes
