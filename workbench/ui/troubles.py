"""What is wrong with a project's storage, in the user's language."""

from PySide6.QtCore import QObject

from workbench.project.errors import ProjectProblem, Trouble


class Troubles(QObject):
    """Translates a project's storage problems."""

    def explain(self, problem: ProjectProblem) -> str:
        advice = {
            Trouble.NO_PROJECT: self.tr(
                "This is not a Leafbench project. Choose the folder that holds project.sqlite."
            ),
            Trouble.IN_USE: self.tr("Another Leafbench has this open. Close it there first."),
            Trouble.TOO_NEW: self.tr("This needs a newer release of Leafbench."),
            Trouble.READ_ONLY: self.tr("This is read-only. Use a folder that you may write to."),
            Trouble.DISK_FULL: self.tr("The disk is full. Free some space and try again."),
            Trouble.DISK_FAILED: self.tr("The disk failed. Check that it is there and not full."),
            Trouble.DAMAGED: self.tr("The database is damaged. Restore the project from a backup."),
            Trouble.FILE_LOST: self.tr(
                "This is missing or damaged. Import it again, or restore a backup."
            ),
        }
        return f"{problem.subject}\n{advice[problem.trouble]}"
