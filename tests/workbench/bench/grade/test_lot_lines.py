from tests.workbench.graded_lots import UNSURE, GradedLot
from workbench.bench.grade.lot_lines import LotLines


def test_only_what_changed_is_read_again_and_keeps_its_number(project):
    graded = GradedLot(project, UNSURE, "Soft")
    lines = LotLines(project.history, graded.lot.id)
    untouched, _ = lines.newest_first()
    graded.decide(0, "Deep")
    graded.add("Hard")
    found = lines.newest_first()
    grades = [(line.number, line.entry.final_grade) for line in found]
    assert grades == [(3, "Hard"), (2, "Soft"), (1, "Deep")]
    assert found[1] is untouched
