"""The Collect workspace."""

from workbench.ui.workspace import Workspace


class CollectWorkspace(Workspace):
    """Where an analyst gathers and labels samples."""
