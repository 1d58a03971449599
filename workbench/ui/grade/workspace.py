"""The Grade workspace."""

from workbench.ui.workspace import Workspace


class GradeWorkspace(Workspace):
    """Where a grader measures samples and reads their verdicts."""
