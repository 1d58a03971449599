"""The small things that a project remembers: named values."""

import json
from typing import Any

from workbench.project.cells import to_json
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
