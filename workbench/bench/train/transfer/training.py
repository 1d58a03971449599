"""The transfer from top to bottom: pair the scans, try each way, keep one, allow for the rest."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from instruments.errors import Problem
from workbench.bench.train.transfer import allowance
from workbench.bench.train.transfer.candidates import candidates_for, training_spectra
from workbench.bench.train.transfer.cross_validation import (
    Trial,
    answers,
    best_by_method,
    choose,
    folds_of,
    held_out_spectra,
    nested_spectra,
    trial_of,
    unfamiliar,
)
from workbench.bench.train.transfer.pairs import Pairs, pair_up
from workbench.bench.train.transfer.result import TransferResult
from workbench.models.archive import probes_from
from workbench.models.model import Model
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress, unwatched
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.transfer import Method, Standardisation, Transfer
from workbench.samples import Dataset, Sample
from workbench.verdicts import Status, Verdict

_LEAST_SPREAD = 0.5


def transfer_model(
    model: AnyModel, first: Dataset, second: Dataset, progress: Progress = unwatched
) -> TransferResult:
    """Carry a model from the instrument of `first` to that of `second`.

    The same samples must have the same names. They need no labels or laboratory values: the
    second instrument is held to the model's answers on the first.
    """
    _check_model(model)
    pairs = pair_up(model.card.expects, first, second)
    verdicts = model.grade_all(pairs.samples, progress, cached=True)
    _check_first(model, pairs, verdicts, first.name)
    judge = allowance.unsharpened(model) if isinstance(model, Model) else model
    # Compare means with means: a model may be less sure of one reading than of several.
    verdicts = judge.grade_all(pairs.with_spectra(model.card.expects, pairs.first), cached=True)
    notes = (*pairs.notes, *_span_notes(model, verdicts))
    training, trials = training_spectra(model, pairs), []
    for done, candidate in enumerate(candidates := candidates_for(training)):
        progress(done, len(candidates), "Trying transfers")
        spectra = held_out_spectra(candidate, pairs, training)
        trials.append(trial_of(judge, pairs, verdicts, candidate, spectra))
    everyone = np.ones(len(verdicts), dtype=bool)
    after = choose(trials, everyone)
    if after is not trials[0]:
        # The least of many errors flatters, so the choice itself is judged too.
        nested = trial_of(judge, pairs, verdicts, after.candidate, nested_spectra(trials, pairs))
        after = choose([trials[0], max(after, nested, key=lambda t: t.losses.mean())], everyone)

    carried = _carried(model, pairs, verdicts, after)
    basis = f"Transferred to the instrument of {second.name}. The scores are the first one's."
    carried = carried.with_card(
        notes=(*model.card.notes, basis, *notes),
        simulated=model.card.simulated or first.simulated or second.simulated,
        created=datetime.now(UTC),
    )
    tried = best_by_method(trials, everyone)
    return TransferResult(carried, pairs, verdicts, _answer_names(model), tried, after, notes)


def _carried(model: AnyModel, pairs: Pairs, first: Sequence[Verdict], trial: Trial) -> AnyModel:
    transfer = Transfer(
        method=trial.candidate.method,
        samples=len(first),
        standardisation=_standardisation(model, pairs, trial),
        digests=tuple(each.digest() for own in pairs.scans for each in own),
    )
    if isinstance(model, NumericModel):
        margins = allowance.margins_of(model, trial, folds_of(pairs))
        transfer = transfer.model_copy(update={"margins": margins})
        model = allowance.with_wider_intervals(model, trial, margins)
    else:
        added = allowance.added_temperature(model, trial)
        transfer = transfer.model_copy(update={"temperature": added})
        model = allowance.softened(model, transfer)
        second = model.grade_all(pairs.with_spectra(model.card.expects, trial.spectra), cached=True)
        model = allowance.with_stricter_threshold(model, second, first)
    expects = _expecting(model.card.expects, pairs, transfer)
    # The file's check must go through the transfer too, so it needs the second's own spectra.
    probes = probes_from([_on_second(expects, pairs)], expects)
    return replace(model.with_card(expects=expects), probes=probes)


def _standardisation(model: AnyModel, pairs: Pairs, trial: Trial) -> Standardisation | None:
    (first, second), own = pairs.sources, model.card.expects.channels[pairs.channel]
    other_geometry = own.specular and second.specular not in ("", own.specular)
    if trial.candidate.method is Method.NONE and not (pairs.resampling.lacking or other_geometry):
        return None
    fit = trial.candidate.fit(pairs.first, pairs.second, training_spectra(model, pairs))
    return Standardisation(
        resampling=pairs.resampling,
        coefficients=fit.coefficients.tolist(),
        corrections=tuple(
            (centre.tolist(), weights.tolist(), loadings.tolist())
            for centre, weights, loadings in fit.corrections
        ),
        first_serials=tuple(sorted({*own.serials, *first.serials} - set(second.serials))),
    )


def _expecting(expects: InputSpec, pairs: Pairs, transfer: Transfer) -> InputSpec:
    own, second = expects.channels[pairs.channel], pairs.sources[1]
    source = second if transfer.standardisation else own.widened_to(second)
    channels = expects.channels | {pairs.channel: source.model_copy(update={"transfer": transfer})}
    return expects.model_copy(update={"channels": channels})


def _on_second(expects: InputSpec, pairs: Pairs) -> Sample:
    sample = pairs.samples[0]
    own = expects.spectra_on(sample, pairs.channel)
    return replace(
        sample, readings=(*pairs.scans[0], *(r for r in sample.readings if r not in own))
    )


def _check_model(model: AnyModel) -> None:
    if why := model.why_nothing_is_graded:
        raise Problem(f"There is nothing to transfer. {why}")
    if any(source.standardisation for source in model.card.expects.channels.values()):
        raise Problem(
            "This model is itself a transfer, and errors would add up. "
            "Start from the model of the first instrument."
        )


def _check_first(model: AnyModel, pairs: Pairs, verdicts: Sequence[Verdict], name: str) -> None:
    advice = "The first scans must come from the model's own instrument."
    for sample, verdict in zip(pairs.samples, verdicts, strict=True):
        if verdict.status is Status.REFUSED:
            raise Problem(f"{sample.name} of {name} cannot be used. {verdict.detail}")
        if model.card.expects.unproved(sample):
            raise Problem(f"{name} is of a unit that the model is not proved on. {advice}")
    if (count := unfamiliar(verdicts).sum()) > len(verdicts) / 2:
        raise Problem(
            f"{count} of the {len(verdicts)} samples of {name} are unfamiliar to the model. "
            f"{advice} Are the two the wrong way round?"
        )
    if len(serials := pairs.sources[1].serials) > 1:
        raise Problem(
            f"The second scans come from several units: {', '.join(serials)}. Transfer to each "
            "by itself."
        )


def _span_notes(model: AnyModel, first: Sequence[Verdict]) -> list[str]:
    """A transfer is proved only on samples like those that it was judged on."""
    if isinstance(model, Model):
        grades = {each.grade for each in first}
        if len(grades) < min(len(model.card.classes), 2):
            raise Problem(f"The transfer samples are all {min(grades)}. Scan some of each class.")
        lacking = ", ".join(name for name in model.card.classes if name not in grades)
        return [f"No transfer sample is of {lacking}. Scan some of each class."] if lacking else []
    sound = [at for at, each in enumerate(model.card.targets) if not each.weakness]
    shares = answers(model, first, first).std(axis=0) / np.nanstd(
        model.references[:, sound], axis=0
    )
    return [
        f"The transfer samples vary little in {model.card.names[at]}. Add high and low ones."
        for at, share in zip(sound, shares, strict=True)
        if share < _LEAST_SPREAD
    ]


def _answer_names(model: AnyModel) -> tuple[str, ...]:
    if isinstance(model, NumericModel):
        return tuple(each.heading for each in model.card.targets if not each.weakness)
    return ("distance" if model.card.is_identity else "log-odds",)
