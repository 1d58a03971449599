import pytest

from workbench.bench.grade.scanning import weight_kg, weight_text
from workbench.ui.formats import confidence, editable
from workbench.ui.language import set_language
from workbench.ui.plots.base import Plot
from workbench.ui.widgets.form import typed_number
from workbench.ui.widgets.number_edit import NumberEdit
from workbench.verdicts import Status, Verdict


@pytest.mark.parametrize(
    ("kg", "shown"), [(45.2, "45,2"), (0.125, "0,125"), (45.125, "45.125"), (1200, "1200")]
)
def test_a_spanish_field_reads_back_what_it_shows(kg, shown):
    set_language("es")
    assert editable(weight_text(kg)) == shown
    assert weight_kg(shown) == typed_number(shown) == kg


def test_a_spanish_plot_has_commas_on_its_axes_and_points_in_its_csv(show, tmp_path):
    set_language("es")
    plot = show(Plot())
    plot.add_line([0.5], [1.25], "a")
    assert plot.item.getAxis("left").tickStrings([0.5, 1.5], 1, 0.5) == ["0,5", "1,5"]
    plot.export(path := tmp_path / "plot.csv")
    assert path.read_text("utf-8-sig").splitlines()[1] == "a,0.5,1.25"


def test_an_unfamiliar_sample_has_no_probability():
    chances = {"Lugs": 0.99, "Leaf": 0.01}
    graded, unfamiliar = (
        Verdict(status=status, grade="Lugs", probabilities=chances)
        for status in (Status.GRADED, Status.UNFAMILIAR)
    )
    assert (confidence(graded), confidence(unfamiliar)) == ("99\u00a0%", "")


@pytest.mark.parametrize(
    ("typed", "said"), [("54,250", "puede ser 54250 o 54.250 kg"), ("0", "mayor que 0, no «0»")]
)
def test_a_bad_weight_is_explained_in_spanish(show, typed, said):
    set_language("es")
    field = show(NumberEdit("Peso", weight_kg, 72))
    field.setText(typed)
    assert said in field.fault
