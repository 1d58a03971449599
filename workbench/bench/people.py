"""Roles and PINs: the one gate before every guarded act.

A front asks `needs_pin`, gets a `Signature` from `sign`, and hands that to the act, which calls
`require`. Until a supervisor has a PIN, nothing is guarded, and acts are logged all the same.
"""

import getpass
import hashlib
import hmac
import secrets
import unicodedata
from datetime import UTC, datetime, timedelta

from instruments.errors import Problem
from workbench.project.acts import Act, Signature
from workbench.project.cells import required
from workbench.project.people import Person, Role
from workbench.project.project import Project
from workbench.station import Station

SHORTEST_PIN = 4

_MODEL_ACTS = (
    *(Act.APPROVE_MODEL, Act.RETIRE_MODEL, Act.DELETE_MODEL),
    *(Act.APPROVE_SCHEME, Act.RETIRE_SCHEME),
)
_SUPERVISED_ACTS = (
    *(Act.VOID_SAMPLE, Act.VOID_LOT, Act.REOPEN_LOT),
    *(Act.CHANGE_TERMS, Act.CHANGE_PEOPLE, Act.CHANGE_STATION),
)
GUARDS: dict[Act, tuple[Role, ...]] = {
    **dict.fromkeys(_MODEL_ACTS, (Role.ANALYST, Role.SUPERVISOR)),
    **dict.fromkeys(_SUPERVISED_ACTS, (Role.SUPERVISOR,)),
}
"""The roles whose PIN allows each guarded act."""

# scrypt's n, r and p: 32 MB, and about a third of a second.
_COST = (2**15, 8, 3)
_TRIES, _PAUSE = 5, timedelta(minutes=1)


class PinProblem(Problem):
    """A guarded act was refused."""


class PinNeeded(PinProblem):
    def __init__(self, act: Act) -> None:
        super().__init__(f"This needs the PIN of a {' or '.join(reversed(GUARDS[act]))}.")
        self.act = act


class WrongPin(PinProblem):
    def __init__(self) -> None:
        super().__init__("That PIN is wrong.")


class TooManyTries(PinProblem):
    def __init__(self) -> None:
        super().__init__("Too many wrong PINs. Wait a minute, and try again.")


def operator_at(station: Station) -> str:
    """Name whoever acts outside Grade: the operator who signed in last, or else the PC's user."""
    try:
        return station.settings.last_operator or getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""


def pins_in_force(project: Project) -> bool:
    people = project.operators.people()
    return any(person.pin_hash and person.role is Role.SUPERVISOR for person in people)


def needs_pin(project: Project, act: Act) -> bool:
    return act in GUARDS and pins_in_force(project)


def who_may_allow(project: Project, act: Act) -> list[str]:
    """List the people whose PIN allows an act."""
    people = project.operators.people()
    return [each.name for each in people if each.pin_hash and each.role in GUARDS.get(act, ())]


def sign(project: Project, act: Act, operator: str, name: str = "", pin: str = "") -> Signature:
    """Return the operator's signature for an act, having checked `name`'s PIN if one is needed."""
    if not needs_pin(project, act):
        return Signature(operator)
    person = project.operators.find(name or operator)
    if not (pin and person and person.name in who_may_allow(project, act)):
        raise PinNeeded(act)
    wrong = project.acts.latest(_TRIES, Act.WRONG_PIN)
    if len(wrong) == _TRIES and abs(datetime.now(UTC) - wrong[-1].at) < _PAUSE:
        raise TooManyTries
    _, *cost, salt, _ = person.pin_hash.split("$")
    if not hmac.compare_digest(_hashed(pin, salt, *map(int, cost)), person.pin_hash):
        project.acts.add(Act.WRONG_PIN, Signature(operator), name=person.name)
        raise WrongPin
    return Signature(operator or person.name, person.name)


def require(project: Project, act: Act, by: Signature) -> None:
    """Refuse a guarded act that nobody with the right role has allowed."""
    if needs_pin(project, act) and by.authorised_by not in who_may_allow(project, act):
        raise PinNeeded(act)


def save_person(
    project: Project, name: str, role: Role, by: Signature, pin: str | None = None
) -> Person:
    """Add or change a person. `pin` is the new PIN: None keeps the old, and "" removes it."""
    require(project, Act.CHANGE_PEOPLE, by)
    known = project.operators.find(name) or Person(required(name, "the person's name"))
    pin_hash = known.pin_hash if pin is None else ""
    if pin:
        if len(pin.strip()) < SHORTEST_PIN:
            raise Problem(f"A PIN has at least {SHORTEST_PIN} characters.")
        if role is not Role.SUPERVISOR and not pins_in_force(project):
            raise Problem("Give a supervisor a PIN first.")
        pin_hash = _hashed(pin, secrets.token_hex(16), *_COST)
    person = Person(known.name, role, pin_hash)
    project.operators.save(person, by)
    return person


def remove_person(project: Project, name: str, by: Signature) -> None:
    require(project, Act.CHANGE_PEOPLE, by)
    project.operators.remove(name, by)


def _hashed(pin: str, salt: str, n: int, r: int, p: int) -> str:
    # A Chinese keyboard may type the same digits in their full-width forms.
    typed = unicodedata.normalize("NFKC", pin).strip().encode()
    digest = hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=n, r=r, p=p, maxmem=2**26, dklen=32)
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"
