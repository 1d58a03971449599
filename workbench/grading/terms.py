"""The terms on which a product is bought: specification, price list and a lot's fields."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from workbench.grading.specifications import Limit

_CENT = Decimal("0.01")


class Terms(BaseModel):
    """A product's terms. By default there are none, and the grader is asked for nothing.

    `prices` are for a kilogram, by grade. With `by_weight`, shares, means and the overall grade
    go by weight and not by count. `bales` says that samples have ids and weights, and lots a
    supplier. `lot_fields` names what else is noted of each lot.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    limits: tuple[Limit, ...] = ()
    prices: dict[str, Annotated[Decimal, Field(ge=0, le=10**9, decimal_places=6)]] = {}
    currency: str = ""
    by_weight: bool = False
    bales: bool = False
    lot_fields: tuple[str, ...] = ()

    @property
    def needs_weights(self) -> bool:
        return self.by_weight or bool(self.prices)

    @property
    def asks_for_bales(self) -> bool:
        """Whether the bench offers a sample's id, weight and note, and a lot's supplier."""
        return self.bales or self.needs_weights

    @property
    def asks_for_declared_class(self) -> bool:
        return any(limit.kind == "declared" for limit in self.limits)

    def price(self, grade: str) -> Decimal | None:
        key = grade.casefold()
        return next((each for name, each in self.prices.items() if name.casefold() == key), None)

    def value(self, grade: str, weight_g: int) -> Decimal | None:
        """Return what this much of a grade is worth, rounded half up to two decimals."""
        price = self.price(grade)
        return None if price is None else (price * weight_g / 1000).quantize(_CENT, ROUND_HALF_UP)
