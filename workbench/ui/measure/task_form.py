"""The choice of what the camera measures, which the project remembers."""

from contextlib import suppress

from pydantic import ValidationError
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from workbench.bench.measure.live import MeasuringTask
from workbench.features.objects.grain_sample import BrokenRule
from workbench.models.injury_file import load_injury_model
from workbench.project.models import ModelState, StoredModel
from workbench.ui.jobs import NewestWorker, SerialWorker
from workbench.ui.widgets.choices import ChoiceBox, OptionalChoiceBox
from workbench.ui.workspace import Context

_REMEMBERED = "measuring"


class TaskForm(QWidget):
    """`changed` carries a `MeasuringTask`, or None."""

    changed = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._project = context.project
        self._writer = SerialWorker(context.jobs, self)
        self._maker = NewestWorker[MeasuringTask | None](context.jobs, self, self.changed.emit)
        self._lister = NewestWorker(context.jobs, self, self._offer_models)
        subjects = {"": self.tr("Nothing"), "leaf": self.tr("A leaf"), "grains": self.tr("Grains")}
        self.subject = ChoiceBox(self.tr("Measure"), subjects.items(), letters=8)
        self.model = OptionalChoiceBox(self.tr("Not measured"))
        self.model.setToolTip(self.tr("Injury is taught in Train"))
        self.fraction = QSpinBox(minimum=5, maximum=95, singleStep=5, suffix=" %")
        self.fraction.setToolTip(self.tr("Of a whole grain's length"))
        self.whole = QDoubleSpinBox(maximum=100, singleStep=0.1, decimals=2, suffix=" mm")
        self.whole.setSpecialValueText(self.tr("As seen"))
        self.basis = ChoiceBox("", {"area": self.tr("Area"), "count": self.tr("Count")}.items())
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)
        self._form.addRow(self.tr("Measure"), self.subject)
        self._form.addRow(self.tr("Injury"), self.model)
        self._form.addRow(self.tr("Broken below"), self.fraction)
        self._form.addRow(self.tr("Whole length"), self.whole)
        self._form.addRow(self.tr("Share by"), self.basis)
        self._recall()
        for box in (self.subject, self.model, self.basis):
            box.activated.connect(self._choose)
        for editor in (self.fraction, self.whole):
            editor.setKeyboardTracking(False)
            editor.valueChanged.connect(self._choose)
        context.models_changed.connect(self._list_models)
        self._list_models()

    @property
    def rule(self) -> BrokenRule:
        return BrokenRule(
            fraction=self.fraction.value() / 100,
            whole_length_mm=self.whole.value() or None,
            basis=self.basis.currentData(),
        )

    def _recall(self) -> None:
        stored, rule = self._project.values.get(_REMEMBERED, {}), BrokenRule()
        with suppress(ValidationError):
            rule = BrokenRule.model_validate(stored.get("rule"))
        self._wanted_model = stored.get("model", 0)
        self.subject.choose(stored.get("subject"))
        self.fraction.setValue(round(100 * rule.fraction))
        self.whole.setValue(rule.whole_length_mm or 0)
        self.basis.choose(rule.basis)
        self._show_rows()

    def _list_models(self) -> None:
        self._lister.run(lambda _: self._project.models.all())

    def _offer_models(self, models: list[StoredModel]) -> None:
        usable = [a for a in models if a.finds_injury and a.state is not ModelState.RETIRED]
        self.model.offer((each.id, each.name) for each in usable)
        newest = next((each.id for each in usable if each.state is ModelState.APPROVED), None)
        with QSignalBlocker(self.model):
            self.model.choose(newest if self._wanted_model == 0 else self._wanted_model)
        self._announce()

    def _choose(self) -> None:
        if self.sender() is self.model:
            self._wanted_model = self.model.currentData()
        chosen = {
            "subject": self.subject.currentData(),
            "model": self._wanted_model,
            "rule": self.rule.model_dump(),
        }
        self._writer.run(lambda _: self._project.values.set(_REMEMBERED, chosen))
        self._show_rows()
        self._announce()

    def _show_rows(self) -> None:
        self._form.setRowVisible(self.model, self.subject.currentData() == "leaf")
        for editor in (self.fraction, self.whole, self.basis):
            self._form.setRowVisible(editor, self.subject.currentData() == "grains")

    def _announce(self) -> None:
        subject, model_id, rule = self.subject.currentData(), self.model.currentData(), self.rule

        def task(_: object) -> MeasuringTask | None:
            if subject == "leaf" and model_id:
                return MeasuringTask(
                    subject, load_injury_model(self._project.models.path(model_id))
                )
            return MeasuringTask(subject, rule=rule) if subject else None

        self._maker.run(task)
