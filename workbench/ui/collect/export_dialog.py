"""Saves a dataset, its features or a model's verdicts on it, as CSV or XLSX."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QRadioButton, QWidget

from workbench.bench.collect import exporting
from workbench.bench.collect.collecting import Listing
from workbench.recipes.feature_sets import InputKind
from workbench.recipes.presets import PRESETS, preset
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context


class ExportDialog(QDialog):
    """The choice of a table to save. It stays open, so that several can be."""

    def __init__(self, parent: QWidget, context: Context, listing: Listing) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Export {0}").format(listing.name))
        self.setMinimumWidth(560)
        self._models, self._listing = context.project.models, listing
        self.samples = QRadioButton(self.tr("The samples with their readings, to import again"))
        self.samples.setChecked(True)
        self.features = QRadioButton(self.tr("Their features, by the recipe"))
        self.verdicts = QRadioButton(self.tr("Their verdicts, by the model"))
        self.recipe = ChoiceBox(self.tr("Recipe"), ((name, name) for name in _recipes(listing)))
        models = ((each.id, each.name) for each in self._models.all() if not each.finds_injury)
        self.model = ChoiceBox(self.tr("Model"), models, letters=20)
        choices = QGridLayout()
        choices.addWidget(self.samples, 0, 0, 1, 2)
        for place, (option, box) in enumerate(
            ((self.features, self.recipe), (self.verdicts, self.model)), 1
        ):
            choices.addWidget(option, place, 0)
            choices.addWidget(box, place, 1)
            option.setEnabled(box.count() > 0)
            box.setEnabled(False)
            option.toggled.connect(box.setEnabled)
        self.banner, self.progress = Banner(closable=False), ProgressStrip(context.jobs)
        self.rejected.connect(self.progress.cancel)
        self.save = {
            suffix: Button(words, partial(self._save, suffix), primary=suffix == "xlsx")
            for suffix, words in (("csv", self.tr("Save CSV…")), ("xlsx", self.tr("Save XLSX…")))
        }
        self.save["xlsx"].setDefault(True)
        advice = Label(self.tr("Excluded samples are left out."), tone="muted")
        buttons = row(advice, STRETCH, Button(self.tr("Close"), self.reject), *self.save.values())
        self.setLayout(
            column(choices, self.banner, self.progress, STRETCH, buttons, gap=12, margin=MARGIN)
        )

    def _save(self, suffix: str, checked: bool = False) -> None:
        dataset, name = self._listing.dataset, self._listing.name
        export = partial(exporting.export_dataset, dataset)
        if self.features.isChecked():
            export = partial(exporting.export_features, dataset, self.recipe.currentData())
            name += " features"
        elif self.verdicts.isChecked():
            model_file = self._models.path(self.model.currentData())
            export = partial(exporting.export_verdicts, dataset, model_file)
            name += " verdicts"
        if path := choose_target(self, self.windowTitle(), name, suffix):
            self.banner.clear()
            self.progress.run(
                self.tr("Exporting"),
                partial(export, path),
                partial(self._report, path.name),
                failed=lambda error: self.banner.say(str(error), "error"),
            )

    def _report(self, file: str, remark: str) -> None:
        text = self.tr("Saved {0}. {1}").format(file, remark).strip()
        self.banner.say(text, "warning" if remark else "success")


def _recipes(listing: Listing) -> list[str]:
    """Name the recipes that the dataset has readings for."""
    kinds = {InputKind.PHOTO} if any(each.photos for each in listing.rows) else set()
    if any(each.spectra for each in listing.rows):
        kinds |= {InputKind.SPECTRUM, InputKind.REFLECTANCE}
    fitting = [name for name in PRESETS if not preset(name).is_auto and preset(name).needs <= kinds]
    # Any spectrum has points, and only some have a colour.
    return sorted(fitting, key=lambda name: InputKind.REFLECTANCE in preset(name).needs)
