"""A project's models: files with a name, a product, a summary and a state."""

import json
import shutil
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from sqlite3 import Connection, Row

from instruments.errors import Problem
from instruments.readings import Content
from workbench.files import replacing
from workbench.project.acts import Act, Signature, log_act
from workbench.project.cells import Json, insert, required, timestamp, to_json
from workbench.project.database import Database
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.store import MODELS, Intake, Store, is_intact

INJURY = "injury"
"""The recipe of the models that measure injury, and grade nothing."""

_NOBODY = Signature("")
_APPROVED = "SELECT * FROM models WHERE product = ? AND state = 'approved' ORDER BY turn DESC"


class ModelState(StrEnum):
    """Only approved models are offered for grading."""

    DRAFT = "draft"
    APPROVED = "approved"
    RETIRED = "retired"


class ModelKind(StrEnum):
    """What a model predicts."""

    CLASSES = "classes"
    NUMBERS = "numbers"
    INJURY = "injury"


@dataclass(frozen=True)
class StoredModel:
    """What a project knows of a model without opening its file."""

    id: int
    hash: str
    name: str
    product: str
    summary: Json
    added_at: datetime
    state: ModelState

    @property
    def kind(self) -> ModelKind:
        if self.finds_injury:
            return ModelKind.INJURY
        return ModelKind.NUMBERS if "targets" in self.summary else ModelKind.CLASSES

    @property
    def finds_injury(self) -> bool:
        return self.summary.get("recipe") == INJURY

    @property
    def targets(self) -> tuple[str, ...]:
        """The names of the numbers that it predicts."""
        return tuple(self.summary.get("targets", ()))


class Models:
    """The models of a project. A product's current model is the one approved last.

    Each kind takes its turns apart, so approving a model replaces none of another kind.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._store = Store(database.folder, MODELS)

    def add(
        self, content: Content, name: str, product: str, summary: Json | None = None
    ) -> StoredModel:
        """Store a model file as a draft. One that is here already is mended and given back."""
        self._database.require_writer()
        cells = {
            "name": required(name, "a name for the model"),
            "product": required(product, "the product that the model grades"),
            "summary": to_json(dict(summary or {})),
        }
        with Intake(self._store) as intake:
            file_hash = intake.stage(content)
            staged = intake.sync()
            with self._database.writing() as db:
                intake.admit(staged)
                known = db.execute("SELECT * FROM models WHERE hash = ?", (file_hash,)).fetchone()
                if known:
                    return _model(known)
                return get_model(
                    db, insert(db, "models", hash=file_hash, added_at=timestamp(), **cells)
                )

    def get(self, model_id: int) -> StoredModel:
        with self._database.reading() as db:
            return get_model(db, model_id)

    def all(self) -> list[StoredModel]:
        """List the models in every state, newest first."""
        return [_model(row) for row in self._database.rows("SELECT * FROM models ORDER BY id DESC")]

    def products(self) -> list[str]:
        """List the products that have an approved model of classes or of numbers."""
        approved = (each for each in self.all() if each.state is ModelState.APPROVED)
        return sorted({each.product for each in approved if not each.finds_injury})

    def approved(self, product: str, kind: ModelKind = ModelKind.CLASSES) -> list[StoredModel]:
        """List a product's approved models: the current one, the one before it, and so on."""
        models = map(_model, self._database.rows(_APPROVED, product))
        return [each for each in models if each.kind is kind]

    def current(self, product: str, kind: ModelKind = ModelKind.CLASSES) -> StoredModel | None:
        return next(iter(self.approved(product, kind)), None)

    def approve(self, model_id: int, by: Signature = _NOBODY) -> StoredModel:
        """Make a model its product's current one."""
        self.path(model_id)
        current = "state = 'approved', turn = (SELECT max(turn) + 1 FROM models)"
        return self._change_state(model_id, current, Act.APPROVE_MODEL, by)

    def retire(self, model_id: int, by: Signature = _NOBODY) -> StoredModel:
        return self._change_state(model_id, "state = 'retired'", Act.RETIRE_MODEL, by)

    def rename(self, model_id: int, name: str) -> StoredModel:
        name = required(name, "a name for the model")
        self._database.change("UPDATE models SET name = ? WHERE id = ?", name, model_id)
        return self.get(model_id)

    def go_back(
        self, product: str, by: Signature = _NOBODY, kind: ModelKind = ModelKind.CLASSES
    ) -> StoredModel:
        """Return to the model before. Nothing is retired, so doing it again undoes it."""
        approved = self.approved(product, kind)
        if len(approved) < 2:
            raise Problem(f"“{product}” has no earlier approved model to go back to.")
        return self.approve(approved[1].id, by)

    def path(self, model_id: int) -> Path:
        """Give a model's file, having checked it against its hash."""
        model = self.get(model_id)
        path = self._store.path(model.hash)
        if not is_intact(path):
            raise ProjectProblem(Trouble.FILE_LOST, f"The model “{model.name}”")
        return path

    def export(self, model_id: int, target: Path) -> None:
        source = self.path(model_id)
        with replacing(target) as draft:
            shutil.copyfile(source, draft)

    def delete(self, model_id: int, by: Signature = _NOBODY) -> None:
        """Delete a model that has given no verdict."""
        with self._database.writing() as db:
            model = get_model(db, model_id)
            uses = "SELECT model_id FROM factors UNION ALL SELECT model_id FROM belt_runs"
            if db.execute(f"SELECT 1 FROM ({uses}) WHERE model_id = ?", (model_id,)).fetchone():
                raise Problem(f"Verdicts rest on “{model.name}”, so it is kept. Retire it instead.")
            db.execute("DELETE FROM models WHERE id = ?", (model_id,))
            log_act(db, Act.DELETE_MODEL, by, name=model.name, sha256=model.hash)
            # The row goes before the file, and both before another thread can add it again.
            db.commit()
            self._store.path(model.hash).unlink(missing_ok=True)

    def _change_state(
        self, model_id: int, assignments: str, act: Act, by: Signature
    ) -> StoredModel:
        with self._database.writing() as db:
            db.execute(f"UPDATE models SET {assignments} WHERE id = ?", (model_id,))
            model = get_model(db, model_id)
            log_act(db, act, by, name=model.name, sha256=model.hash)
            return model


def get_model(db: Connection, model_id: int) -> StoredModel:
    """Look a model up within a transaction."""
    if row := db.execute("SELECT * FROM models WHERE id = ?", (model_id,)).fetchone():
        return _model(row)
    raise Problem("That model is not in the project.")


def _model(row: Row) -> StoredModel:
    return StoredModel(
        row["id"],
        row["hash"],
        row["name"],
        row["product"],
        json.loads(row["summary"]),
        datetime.fromisoformat(row["added_at"]),
        ModelState(row["state"]),
    )
