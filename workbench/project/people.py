"""The people who work with a project: their names, roles and hashed PINs."""

from dataclasses import dataclass, field
from enum import StrEnum

from workbench.project.acts import Act, Signature, log_act
from workbench.project.cells import required
from workbench.project.database import Database


class Role(StrEnum):
    """What a person's PIN may allow."""

    GRADER = "grader"
    ANALYST = "analyst"
    SUPERVISOR = "supervisor"


@dataclass(frozen=True)
class Person:
    """`pin_hash` is empty for a person without a PIN."""

    name: str
    role: Role = Role.GRADER
    pin_hash: str = field(default="", repr=False)


class Operators:
    """The names to pick from at the bench. The history keeps a name that is removed here."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[str]:
        return [person.name for person in self.people()]

    def people(self) -> list[Person]:
        rows = self._database.rows("SELECT name, role, pin_hash FROM operators ORDER BY name")
        return [Person(name, Role(role), pin_hash) for name, role, pin_hash in rows]

    def find(self, name: str) -> Person | None:
        key = name.strip().casefold()
        return next((each for each in self.people() if each.name.casefold() == key), None)

    def add(self, name: str) -> str:
        """Add a grader unless the name is known in some letter case; give its first spelling."""
        name = required(name, "the operator's name")
        if known := self.find(name):
            return known.name
        self._database.change("INSERT OR IGNORE INTO operators (name) VALUES (?)", name)
        return name

    def save(self, person: Person, by: Signature) -> None:
        """Add a person, or set the role and PIN of the one with exactly this name."""
        with self._database.writing() as db:
            cells = (person.name, person.role, person.pin_hash)
            db.execute("REPLACE INTO operators (name, role, pin_hash) VALUES (?, ?, ?)", cells)
            after = {"role": person.role, "pin": bool(person.pin_hash)}
            log_act(db, Act.CHANGE_PEOPLE, by, name=person.name, after=after)

    def remove(self, name: str, by: Signature) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM operators WHERE name = ?", (name,))
            log_act(db, Act.CHANGE_PEOPLE, by, name=name, after={"role": None})
