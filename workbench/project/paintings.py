"""The labels that an analyst has painted on samples' photos. They go when their sample does."""

import zlib

import numpy as np
from numpy.typing import NDArray

from instruments.errors import Problem
from workbench.project.database import Database
from workbench.project.errors import ProjectProblem, Trouble

_SAMPLE = "SELECT key FROM samples WHERE dataset_id = ? AND id = ? AND NOT removed"


class Paintings:
    """Labels (height, width) by dataset and sample. 0 is unpainted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def painted(self, dataset_id: int) -> set[str]:
        """Give the ids of a dataset's samples that have a painting."""
        query = (
            "SELECT id FROM samples JOIN paintings ON key = sample_key"
            " WHERE dataset_id = ? AND NOT removed"
        )
        return {row["id"] for row in self._database.rows(query, dataset_id)}

    def get(self, dataset_id: int, sample_id: str) -> NDArray[np.uint8] | None:
        query = f"SELECT * FROM paintings WHERE sample_key = ({_SAMPLE})"
        if not (rows := self._database.rows(query, dataset_id, sample_id)):
            return None
        try:
            labels = np.frombuffer(zlib.decompress(rows[0]["labels"]), np.uint8)
            return labels.reshape(rows[0]["height"], -1).copy()
        except (zlib.error, ValueError) as error:
            raise ProjectProblem(Trouble.DAMAGED, self._database.folder) from error

    def set(self, dataset_id: int, sample_id: str, labels: NDArray[np.uint8]) -> None:
        packed = zlib.compress(labels.tobytes(), 1) if labels.any() else None
        with self._database.writing() as db:
            if not (row := db.execute(_SAMPLE, (dataset_id, sample_id)).fetchone()):
                raise Problem("That sample is no longer in the dataset.")
            db.execute("DELETE FROM paintings WHERE sample_key = ?", (row["key"],))
            if packed:
                cells = row["key"], len(labels), packed
                db.execute("INSERT INTO paintings VALUES (?, ?, ?)", cells)
