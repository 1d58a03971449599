import pytest

from tests.workbench.ui.train.wizard.analyst import Analyst
from workbench.ui.train.wizard.wizard import Wizard


@pytest.fixture
def start(qtbot, context, show):
    """Give an analyst at a new wizard, on a project with these datasets."""

    def start(**datasets):
        for name, samples in datasets.items():
            context.project.datasets.create(name).add(samples)
        wizard = Wizard(context)
        wizard.resize(1258, 600)
        return Analyst(qtbot, context, show(wizard))

    return start
