"""The Train workspace."""

from workbench.ui.workspace import Workspace


class TrainWorkspace(Workspace):
    """Where an analyst trains models and judges them."""
