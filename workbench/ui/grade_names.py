"""The built-in grades in the window's language. The record and the tables keep them in English."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from instruments.errors import Problem
from workbench.bench.text_keys import text_key


def grade_text(grade: str) -> str:
    """Translate a grade of a built-in scale. A station's own names stay as they are."""
    return GradeNames().names().get(grade, grade)


class GradeNames(QObject):
    """The translated names of the built-in grades."""

    def typed(self, text: str, grades: Sequence[str]) -> str:
        """Return the grade that a person means. A misspelt one would have a share of nothing."""
        for grade in grades:
            if text_key(text) in (text_key(grade), text_key(grade_text(grade))):
                return grade
        unknown = self.tr("“{name}” is none of these: {grades}")
        raise Problem(unknown.format(name=text, grades="; ".join(map(grade_text, grades))))

    def names(self) -> dict[str, str]:
        return {
            "Measured": self.tr("Measured"),
            "Pale Lemon": self.tr("Pale Lemon"),
            "Soft Lemon": self.tr("Soft Lemon"),
            "Moderate Lemon": self.tr("Moderate Lemon"),
            "Hard Lemon": self.tr("Hard Lemon"),
            "Deep Lemon": self.tr("Deep Lemon"),
            "Pale Orange": self.tr("Pale Orange"),
            "Soft Orange": self.tr("Soft Orange"),
            "Moderate Orange": self.tr("Moderate Orange"),
            "Hard Orange": self.tr("Hard Orange"),
            "Deep Orange": self.tr("Deep Orange"),
            "Light Brown": self.tr("Light Brown"),
            "Oxidated Brown": self.tr("Oxidated Brown"),
        }
