"""The versions of each product's table scheme."""

from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection, Row

from instruments.errors import Problem
from workbench.grading.scheme_kinds import read_scheme
from workbench.grading.table import TableScheme
from workbench.project.acts import Act, Signature, log_act
from workbench.project.cells import insert, required, timestamp
from workbench.project.database import Database
from workbench.project.verdict_rows import write_scheme

_VERSIONS = "SELECT v.*, definition FROM scheme_versions v JOIN schemes s ON s.id = scheme_id"


@dataclass(frozen=True)
class SchemeVersion:
    """A scheme as it was saved, which never changes. At most one of a product is `in_force`."""

    id: int
    product: str
    scheme: TableScheme
    added_at: datetime
    added_by: str
    in_force: bool


class Schemes:
    """The table schemes of a project. A product with none in force is graded by its models."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, product: str, scheme: TableScheme, operator: str = "") -> SchemeVersion:
        """Save a scheme as the product's next version, unless a version says the same already."""
        product = required(product, "the product that the scheme grades")
        with self._database.writing() as db:
            versions = _select(db, "product = ?", product)
            for each in versions:
                if each.scheme == scheme.model_copy(update={"version": each.scheme.version}):
                    return each
            number = len(versions) + 1
            cells = {
                "scheme_id": write_scheme(db, scheme.model_copy(update={"version": number})),
                "added_at": timestamp(),
                "added_by": operator,
            }
            return _get(db, insert(db, "scheme_versions", product=product, number=number, **cells))

    def get(self, version_id: int) -> SchemeVersion:
        with self._database.reading() as db:
            return _get(db, version_id)

    def all(self) -> list[SchemeVersion]:
        """List every version, newest first."""
        with self._database.reading() as db:
            return _select(db, "1")

    def current(self, product: str) -> SchemeVersion | None:
        with self._database.reading() as db:
            return next(iter(_select(db, "product = ? AND in_force", product)), None)

    def products(self) -> list[str]:
        """List the products that have a version in force."""
        query = "SELECT product FROM scheme_versions WHERE in_force ORDER BY product"
        return [product for (product,) in self._database.rows(query)]

    def approve(self, version_id: int, by: Signature) -> SchemeVersion:
        """Put a version in force, in place of its product's last."""
        with self._database.writing() as db:
            version = _get(db, version_id)
            change = "UPDATE scheme_versions SET in_force = (id = ?) WHERE product = ?"
            db.execute(change, (version_id, version.product))
            log_act(db, Act.APPROVE_SCHEME, by, name=f"{version.product}: {version.scheme.title}")
            return _get(db, version_id)

    def retire(self, version_id: int, by: Signature) -> SchemeVersion:
        with self._database.writing() as db:
            version = _get(db, version_id)
            db.execute("UPDATE scheme_versions SET in_force = 0 WHERE id = ?", (version_id,))
            log_act(db, Act.RETIRE_SCHEME, by, name=f"{version.product}: {version.scheme.title}")
            return _get(db, version_id)

    def of_lot(self, lot_id: int) -> list[TableScheme]:
        """List the table schemes behind a lot's samples, the most used first."""
        rows = self._database.rows(
            "SELECT definition FROM entries e CROSS JOIN schemes s ON s.id = e.scheme_id"
            " WHERE lot_id = ? AND counts GROUP BY s.id ORDER BY count(*) DESC, s.id DESC",
            lot_id,
        )
        schemes = (read_scheme(definition) for (definition,) in rows)
        return [each for each in schemes if isinstance(each, TableScheme)]


def _get(db: Connection, version_id: int) -> SchemeVersion:
    if found := _select(db, "v.id = ?", version_id):
        return found[0]
    raise Problem("That scheme is not in the project.")


def _select(db: Connection, condition: str, *parameters: object) -> list[SchemeVersion]:
    rows = db.execute(f"{_VERSIONS} WHERE {condition} ORDER BY v.id DESC", parameters)
    return list(map(_version, rows))


def _version(row: Row) -> SchemeVersion:
    return SchemeVersion(
        row["id"],
        row["product"],
        TableScheme.model_validate_json(row["definition"]),
        datetime.fromisoformat(row["added_at"]),
        row["added_by"],
        bool(row["in_force"]),
    )
