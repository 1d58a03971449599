"""Getting the pretrained network's weights, which is never done unasked."""

from PySide6.QtCore import Signal

from workbench.bench.scheduling import Work
from workbench.features.pretrained import weights
from workbench.ui.jobs import Jobs
from workbench.ui.theme import set_look
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_folder, confirm
from workbench.ui.widgets.layout import STRETCH, Card, row
from workbench.ui.widgets.notices import ProgressStrip
from workbench.ui.widgets.text import Label

_MEGABYTES = round(weights.WEIGHTS_BYTES / 1e6)


class WeightsOffer(Card):
    installed = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.label = Label(wrap=True)
        self.download = Button(self.tr("Download…"), self._download, icon_name="download-simple")
        self.install = Button(
            self.tr("Install from a folder…"), self._install, icon_name="folder-open"
        )
        self.progress = ProgressStrip(jobs)
        self.body.addWidget(self.label)
        self.body.addLayout(row(self.download, self.install, STRETCH))
        self.body.addWidget(self.progress)

    def offer(self, *, needed: bool) -> None:
        if needed:
            text = self.tr("This recipe needs the weights of {0} ({1} MB), which this PC lacks.")
        else:
            text = self.tr(
                "With the weights of {0} ({1} MB), a pretrained network is tried too. "
                "It often copes best with a new batch or another light."
            )
        self.label.setText(text.format(weights.WEIGHTS_NAME, _MEGABYTES))
        set_look(self, tone="warning" if needed else "accent")

    def _download(self) -> None:
        question = self.tr("Download {0} ({1} MB) from Hugging Face? No sample leaves this PC.")
        if confirm(self, question.format(weights.WEIGHTS_NAME, _MEGABYTES), self.tr("Download")):
            self._run(weights.download_weights)

    def _install(self) -> None:
        title = self.tr("The folder that holds {0}").format(weights.WEIGHTS_FILE)
        if folder := choose_folder(self, title):
            self._run(lambda _: weights.install_weights(folder))

    def _run(self, work: Work[object]) -> None:
        self._enable(False)
        self.progress.run(
            self.tr("Getting the weights"),
            work,
            lambda _: self.installed.emit(),
            ended=lambda: self._enable(True),
        )

    def _enable(self, enabled: bool) -> None:
        self.download.setEnabled(enabled)
        self.install.setEnabled(enabled)
