"""Keys under which the different spellings of one name, path or label compare equal."""

import re
import unicodedata
from decimal import Decimal

_DECIMAL = re.compile(r"[+-]?\d+([.,]\d+)?")


def path_key(name: str) -> str:
    """Spell a path so that Windows, macOS and Linux agree on it."""
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")


def loose_key(name: str) -> str:
    """Make one name of "Leaf_007" and "leaf 7", by keeping only its words and numbers."""
    parts = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(each.lstrip("0") or "0" for each in parts) or name


def text_key(text: str) -> str:
    """Give what is left of a name without letter case, blanks and invisible characters."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace(" ", "")
    return plain if plain.isprintable() else "".join(filter(str.isprintable, plain))


def class_key(text: str) -> str | Decimal:
    """Give what all spellings of a label share; "2,5" and "2.50" are one number."""
    key = text_key(text).removesuffix(".")
    return Decimal(key.replace(",", ".")) if _DECIMAL.fullmatch(key) else key
