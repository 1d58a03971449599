"""What of a run goes into the model's file."""

from collections.abc import Iterable

from instruments.errors import FileProblem
from workbench.bench.train.ranking import Rank
from workbench.models.results import CandidateScores, RunRecord, SampleRecord
from workbench.recipes.table import TEXT_COLUMNS, FeatureTable
from workbench.samples import Sample


def run_record(
    left_out: Iterable[FileProblem],
    others: Iterable[Sample] = (),
    ranking: Iterable[Rank] = (),
    choices: Iterable[Rank] = (),
) -> RunRecord:
    return RunRecord(
        others=tuple(SampleRecord(s.id, s.name, s.label, s.group, s.batch) for s in others),
        ranking=_candidate_scores(ranking),
        choices=_candidate_scores(choices),
        left_out=tuple((each.name, each.cause) for each in left_out),
    )


def records_of(table: FeatureTable) -> tuple[SampleRecord, ...]:
    columns = (getattr(table, column).tolist() for column in TEXT_COLUMNS)
    return tuple(map(SampleRecord._make, zip(*columns, strict=True)))


def _candidate_scores(ranks: Iterable[Rank]) -> tuple[CandidateScores, ...]:
    return tuple(CandidateScores(each.recipe, each.scores, each.metric_by_repeat) for each in ranks)
