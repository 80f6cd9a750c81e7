"""What a column holds, and how its values are written."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import Literal

import numpy as np

DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal[".", ","]

DAY = 86_400.0
EPOCH = datetime(1970, 1, 1)
MINUTES = "m:ss"
"""The pattern of times whose two parts are minutes and seconds."""
UNMARKED_BELOW = 10_000
"""A smaller mean, which may be of years, gets no thousands mark that its column lacks."""
UNSEEN = -1.0
"""The value of a sample's category that the column does not list."""


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    ORDERED = "ordered"
    DATE = "date"


@dataclass(frozen=True)
class Unit:
    """How a column writes its numbers: `97.5k` has the suffix `k` and the exponent 3."""

    prefix: str = ""
    suffix: str = ""
    exponent: int = 0


@dataclass(frozen=True)
class Column:
    """A column without its rows.

    Every value is a float: a number itself, a date's seconds since 1970, or a category's
    position in `categories`. NaN is a missing value.
    """

    name: str
    kind: Kind
    categories: tuple[str, ...] = ()
    """Sorted, so that the order of the rows never matters; an ordered column's run low to high.

    Those of a long ID column that is set aside are not sorted."""
    unit: Unit = Unit()
    whole: bool = False
    """Every number is a whole number, or every date is a whole day."""
    decimal: DecimalMark = "."
    date_order: DateOrder | None = None
    """How `03/04/2024` is read; None where none of the column's own dates needed an order."""
    is_flag: bool = False
    """A number column of just 0 and 1."""
    thousands: str = ""
    """The mark that the column's own numbers have between their thousands."""
    clock: str = ""
    """The pattern of a column of times, whose numbers are seconds: `hh:mm`, `h:mm:ss`, `m:ss` or
    the like, followed by ` AM` on a twelve-hour clock."""
    bounds: tuple[tuple[str, float], ...] = ()
    """Cells such as `<0.5` and `3+`, and the number that each stands for."""
    missing_codes: tuple[float | str, ...] = ()
    """Values that stand for a gap: numbers in a number column, and texts in any other."""
    points_from: float | None = None
    """In a sample of a column of percentages, a bare number this large is in per cent: 5 is 5%."""
    single_precision: bool = False
    """Its tree compares in float32, so `show` gives only the digits which that keeps."""
    gapless: bool = False
    """No row had a gap, so branch labels need not say where one would go."""
    other: str | None = None
    """The category that stands for all those not listed, as in an imported encoder."""

    @property
    def has_categories(self) -> bool:
        return self.kind in (Kind.CATEGORY, Kind.ORDERED)

    @property
    def unlisted(self) -> float:
        """The value of a sample's category that is not among `categories`."""
        return float(self.categories.index(self.other)) if self.other in self.categories else UNSEEN

    @property
    def threshold_step(self) -> float | None:
        """What a threshold must be a multiple of, to be printed exactly."""
        if self.kind is Kind.DATE:
            return DAY if self.whole else 1.0
        if self.clock and self.whole:
            return 1.0 if "ss" in self.clock else 60.0
        return 1.0 if self.kind is Kind.ORDERED else None

    @property
    def shown_codes(self) -> tuple[str, ...]:
        return tuple(c if isinstance(c, str) else self.show(c) for c in self.missing_codes)

    def plain(self, value: float) -> str | float | None:
        """The value as JSON gives it: no unit, an ISO date, or the category's name."""
        if math.isnan(value):
            return None
        if self.kind is not Kind.NUMBER:
            return self.show(value)
        return int(value) if float(value).is_integer() and abs(value) < 2**53 else float(value)

    def show(self, value: float) -> str:
        """The value as people read it, with no digit lost. A missing value is empty."""
        if math.isnan(value):
            return ""
        if self.has_categories:
            return "?" if value == UNSEEN else self.categories[int(value)]
        if self.kind is Kind.DATE:
            moment = EPOCH + timedelta(seconds=float(value))
            return moment.isoformat(" ") if value % DAY else moment.date().isoformat()
        if math.isinf(value):
            return str(float(value))
        if self.clock:
            return f"{'-' if value < 0 else ''}{_on_clock(abs(float(value)), self.clock)}"
        if self.single_precision and not float(value).is_integer():
            value = float(str(np.float32(value)))
        scaled = Decimal(repr(abs(float(value)))).scaleb(-self.unit.exponent).normalize()
        digits = format(scaled, ",f" if -8 < scaled.adjusted() < 21 else "e")
        digits = digits.translate({ord("."): self.decimal, ord(","): self.thousands})
        return f"{'-' if value < 0 else ''}{self.unit.prefix}{digits}{self.unit.suffix}"

    def show_rounded(self, value: float) -> str:
        """A computed number, such as a mean, to four digits but never coarser than a whole one."""
        if self.clock and self.whole:
            return self.show(round(float(value), 0))
        size = math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0
        rounded = round(float(value), max(3 - size, -self.unit.exponent))
        return self.readable_for(rounded).show(rounded)

    def readable_for(self, *values: float | None) -> "Column":
        """This column, marking its thousands if one of the values is too long to read without."""
        largest = max(abs(value or 0) for value in values)
        if self.thousands or not largest >= UNMARKED_BELOW * 10.0**self.unit.exponent:
            return self
        return replace(self, thousands="," if self.decimal == "." else "\u202f")


def _on_clock(value: float, pattern: str) -> str:
    whole, fraction = divmod(Decimal(repr(value)), 1)
    hours, minutes, seconds = int(whole) // 3600, int(whole) // 60 % 60, int(whole) % 60
    end = f":{seconds:02}{format(fraction.normalize(), 'f')[1:]}"
    if pattern == MINUTES and not hours:
        return f"{minutes}{end}"
    rest = f":{minutes:02}{end if 'ss' in pattern or seconds or fraction else ''}"
    if pattern.endswith("AM") and hours < 24:
        return f"{(hours - 1) % 12 + 1}{rest} {'AM' if hours < 12 else 'PM'}"
    return f"{hours:0{max(pattern.count('h'), 1)}}{rest}"
