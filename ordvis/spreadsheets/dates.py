"""Parsing a column of dates, in the formats in which spreadsheets of different countries save them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from ordvis.errors import UserError
from ordvis.spreadsheets.tables import located

# Day first, or month first.
DATE_ORDERS = ("dmy", "mdy")
_YEAR_LAST = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?")
_OTHER_DATES = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y")
_CLOCK = re.compile(
    r"""(?:,?[ ]|T) (?P<hour>\d\d?) [:.] (?P<minute>\d\d) (?:[:.] (?P<second>\d\d) (?:[.,]\d+)?)?
        [ ]? (?:(?P<half>[AP]) \.? [ ]? M \.?)? [ ]? (?:UTC|GMT|Z)? (?P<offset>[+-]\d\d (?::?\d\d)?)? $""",
    re.VERBOSE,
)
# A date cell that has lost its format shows the number of days since this date.
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")


def read_dates(lines: Mapping[str, int], name: str, column: str, order: str | None) -> dict[str, datetime]:
    """Map each cell to its time in UTC. ``lines`` maps the column's cells to their line numbers.

    Unless ``order`` is given, one unambiguous date such as 29/12/2026 decides how all the others are read.
    """
    readings = {cell: _readings(cell) for cell in lines}
    orders = [order] if order else list(DATE_ORDERS)
    for cell, line in lines.items():
        with located(name, line):
            orders = _fitting(orders, readings[cell], cell, column)
    for cell, line in lines.items():
        # No country that writes dates with full stops puts the month first.
        if len({readings[cell][each] for each in orders}) > 1 and not re.match(r"\d+\.", cell):
            with located(name, line):
                raise UserError(
                    "%(column)s is “%(value)s”, and no date in the column shows whether the day or the month "
                    "comes first. Choose the order of the dates (--date-order in the command), or write "
                    "them as 2026-05-17 14:30.",
                    column=column,
                    value=cell[:40],
                )
    return {cell: found[orders[0]] for cell, found in readings.items()}


def _fitting(orders: list[str], readings: Mapping[str, datetime], cell: str, column: str) -> list[str]:
    if not readings:
        raise UserError(
            "%(column)s is “%(value)s”. Write it as 2026-05-17 14:30, or leave it empty.",
            column=column,
            value=cell[:40],
        )
    if not (fitting := [order for order in orders if order in readings]):
        raise UserError(
            "%(column)s is “%(value)s”. Its day and month are not in the order that you chose, or that the "
            "dates above it have. Write all the dates in the same order.",
            column=column,
            value=cell[:40],
        )
    return fitting


def _readings(cell: str) -> dict[str, datetime]:
    """Map each date order in which the cell is a valid date to the time that it then means."""
    readings = {}
    for order in DATE_ORDERS:
        with suppress(ValueError, OverflowError):
            time = _time(" ".join(cell.upper().split()), order)
            readings[order] = time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    return readings


def _time(written: str, order: str) -> datetime:
    if _DAY_NUMBER.fullmatch(written):
        return _DAY_ZERO + timedelta(seconds=round(float(written.replace(",", ".")) * 24 * 60 * 60))
    if not (clock := _CLOCK.search(written)):
        with suppress(ValueError):
            return datetime.fromisoformat(written)
        return _day(written, order)
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "P" else 0)
    day = _day(written[: clock.start()], order).date()
    return datetime.fromisoformat(
        f"{day}T{hour:02}:{clock['minute']}:{clock['second'] or '00'}{clock['offset'] or ''}"
    )


def _day(written: str, order: str) -> datetime:
    if match := _YEAR_LAST.fullmatch(written):
        first, _, second, year = match.groups()
        day, month = (first, second) if order == "dmy" else (second, first)
        return datetime.strptime(f"{year} {month} {day}", "%Y %m %d" if len(year) == 4 else "%y %m %d")
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    for form in _OTHER_DATES:
        with suppress(ValueError):
            return datetime.strptime(" ".join(re.findall(r"\w+", written)), form)
    raise ValueError(f"{written} is no date")
