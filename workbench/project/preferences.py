"""The small things that a project remembers: named values, and who works with it."""

import json
from typing import Any

from workbench.project.cells import required, to_json
from workbench.project.database import Database


class Values:
    """JSON values by name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._database.rows("SELECT value FROM project_values WHERE key = ?", key)
        return json.loads(rows[0]["value"]) if rows else default

    def set(self, key: str, value: object) -> None:
        self._database.change("REPLACE INTO project_values VALUES (?, ?)", key, to_json(value))


class Operators:
    """The names to pick from at the bench. The history keeps a name that is removed here."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[str]:
        return [name for (name,) in self._database.rows("SELECT name FROM operators ORDER BY name")]

    def add(self, name: str) -> str:
        """Add a name unless it is known in some letter case, and give its first spelling."""
        name = required(name, "the operator's name")
        for known in self.all():
            if known.casefold() == name.casefold():
                return known
        self._database.change("INSERT OR IGNORE INTO operators VALUES (?)", name)
        return name

    def remove(self, name: str) -> None:
        self._database.change("DELETE FROM operators WHERE name = ?", name)
