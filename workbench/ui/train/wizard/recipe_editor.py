"""A recipe's settings, as forms built from its parts."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from instruments.errors import Problem
from workbench.recipes.classifiers import CLASSIFIERS
from workbench.recipes.feature_sets import FEATURE_SETS, InputKind
from workbench.recipes.recipe import Changes, Recipe
from workbench.recipes.settings import Settings
from workbench.ui.widgets.form import SettingsForm
from workbench.ui.widgets.layout import STRETCH, column
from workbench.ui.widgets.text import Label

# The same for every part, so that their editors line up.
_TITLE_PX = 176


class PartForm(SettingsForm[Settings]):
    """One part's settings. Each tuned one has a box in `tuning`, ticked until it is fixed."""

    def __init__(self, settings: Settings, tuned: Collection[str]) -> None:
        super().__init__(settings)
        self._preset = settings
        self.tuning: dict[str, QCheckBox] = {}
        for name in self.editors.keys() & set(tuned):
            editor, holder = self.editors[name], QWidget()
            box = self.tuning[name] = QCheckBox(self.tr("Chosen from the training data"))
            box.setChecked(True)
            box.setMinimumHeight(30)
            self._rows.replaceWidget(editor, holder)
            holder.setLayout(column(box, editor, gap=0))
            editor.hide()
            box.toggled.connect(editor.setHidden)
            box.toggled.connect(self._release)
        for title in self.findChildren(Label):
            if self._rows.indexOf(title) >= 0:
                title.setMinimumWidth(_TITLE_PX)

    def changes(self) -> dict[str, Any]:
        """Give what the analyst has changed or fixed, and nothing else."""
        return {
            name: value
            for name, value in self.value()
            if (
                not self.tuning[name].isChecked()
                if name in self.tuning
                else value != getattr(self._preset, name)
            )
        }

    def fix(self, settings: Changes) -> None:
        """Fill in those of the settings that are this part's, as if the analyst had."""
        if own := {name: settings[name] for name in self.editors if name in settings}:
            for name in self.tuning.keys() & own.keys():
                self.tuning[name].setChecked(False)
            self.set_value(self._preset.model_copy(update=own))

    def _release(self) -> None:
        # A hidden editor must not hold a value that is refused.
        for name, box in self.tuning.items():
            if box.isChecked():
                self.editors[name].write(getattr(self._preset, name))
        self.changed.emit()


class RecipeEditor(QWidget):
    """Any feature sets that fit, any classifier, and the settings of all that they involve."""

    changed = Signal()

    def __init__(self, preset: Recipe, kinds: Collection[InputKind]) -> None:
        super().__init__()
        self._preset = preset
        self.forms: dict[type[Settings], PartForm] = {}
        self.features: dict[str, QCheckBox] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setColumnStretch(2, 1)
        for name, kind in FEATURE_SETS.items():
            if kind.needs in kinds:
                grid.addWidget(box := QCheckBox(kind.title), *divmod(len(self.features), 2))
                box.setChecked(name in preset.features)
                box.toggled.connect(self._arrange)
                self.features[name] = box
        self.classifier = QComboBox(maxVisibleItems=len(CLASSIFIERS) + 1)
        self.classifier.setAccessibleName(self.tr("Classifier"))
        self.classifier.setMaximumWidth(320)
        if "classifier" in preset.tuned:
            self.classifier.addItem(self.tr("Chosen from the training data"), "")
        for name, classifier_settings in CLASSIFIERS.items():
            self.classifier.addItem(classifier_settings.title, name)
        self._preset_classifier = "" if "classifier" in preset.tuned else preset.classifier
        self.classifier.setCurrentIndex(self.classifier.findData(self._preset_classifier))
        self.classifier.currentIndexChanged.connect(self._arrange)
        self._sections: dict[type[Settings], tuple[set[str], QWidget]] = {}
        self._parts = column(gap=20)
        features = column(Label(self.tr("Features"), "heading"), grid)
        classifier = column(Label(self.tr("Classifier"), "heading"), self.classifier)
        self.setLayout(column(features, classifier, self._parts, STRETCH, gap=20))
        self.setContentsMargins(0, 0, 8, 0)
        self._arrange()

    def recipe(self) -> Recipe:
        """Give the recipe as edited, or raise a `Problem` that names the setting at fault."""
        changes = {name: v for form in self.forms.values() for name, v in form.changes().items()}
        framed = self._framed()
        return framed.changed(changes) if changes else framed

    def _framed(self) -> Recipe:
        frame: dict[str, Any] = {}
        features = [name for name, box in self.features.items() if box.isChecked()]
        if not features:
            raise Problem(self.tr("Tick at least one set of features."))
        if set(features) != set(self._preset.features):
            frame["features"] = features
        if self.classifier.currentData() != self._preset_classifier:
            frame["classifier"] = self.classifier.currentData()
        return self._preset.changed(frame) if frame else self._preset

    def _arrange(self) -> None:
        """Show a form for each part. One that stays keeps what was typed into it."""
        if any(box.isChecked() for box in self.features.values()):
            recipe = self._framed()
            wanted = {k: recipe.tuned & set(k.model_fields) for k in recipe.parts if k.model_fields}
            for kind, (tuned, section) in list(self._sections.items()):
                self._parts.removeWidget(section)
                if wanted.get(kind) != tuned:
                    section.hide()
                    section.deleteLater()
                    del self._sections[kind], self.forms[kind]
            for kind, tuned in wanted.items():
                if kind not in self.forms:
                    form = self.forms[kind] = PartForm(recipe.part(kind), tuned)
                    form.changed.connect(self.changed)
                    section = QWidget()
                    section.setLayout(column(Label(kind.title, "heading"), form))
                    self._sections[kind] = tuned, section
                self._parts.addWidget(self._sections[kind][1])
        self.changed.emit()
