"""Read a count: 1e6, 2.5e5, 1_000_000, 1,000,000, 500k, 2M."""

import re
import secrets
from decimal import Decimal

from simcore.errors import InputError, quoted
from simcore.limits import MAX_PHASES, MAX_SEED
from simcore.rules.text.words import as_list, normalized

Count = int | float | str

_SCALES = {"": 0, "k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "g": 9, "billion": 9}
_COUNT = re.compile(
    r"(?P<number>[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,4})?) ?(?P<scale>[a-z]*)"
)
_AMOUNT = re.compile(r"((?:[0-9]+(?:\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+)(?:e-[0-9]+)?) ?(%)?")
_THOUSANDS = re.compile(r"^[-+]?[0-9]{1,3}(?:([, '\u2019])[0-9]{3})(?:\1[0-9]{3})*(?![0-9])")


def read_count(value: object, what: str, most: int, least: int = 1) -> int:
    """A whole number from `least` to `most`, given as text or as a number."""
    if type(value) is int and least <= value <= most:
        return value
    text = normalized(str(value), "number").replace("_", "")
    if re.fullmatch(r"[0-9]{1,3}(\.000)+", text):
        raise InputError(f"{what}: {quoted(value)} is ambiguous. Leave out the dots.")
    match = _COUNT.fullmatch(_THOUSANDS.sub(lambda digits: digits[0].replace(digits[1], ""), text))
    if not match or match["scale"] not in _SCALES:
        raise InputError(f"{what}: {quoted(value)} is not a number. Write it like 5000, 5e3 or 5k.")
    count = Decimal(match["number"]).scaleb(_SCALES[match["scale"]])
    if count < 0:
        raise InputError(f"{what}: {quoted(value)} is negative. The least is {least}.")
    if count > most:
        raise InputError(f"{what}: {quoted(value)} is past the limit of {most:,}.")
    if count != count.to_integral_value():
        raise InputError(f"{what}: {quoted(value)} is not a whole number.")
    if count < least:
        reason = "leaves nothing to play" if what == "games" and not count else "is too few"
        raise InputError(f"{what}: {quoted(value)} {reason}. The least is {least}.")
    return int(count)


def read_amount(value: object, what: str, most: float) -> float:
    """A number from 0 to `most` that need not be whole: 7.5, 7,5 or 10%."""
    text = normalized(str(value), "number")
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise InputError(f"{what}: {quoted(value)} is not a number. Write it like 45, 0.1 or 10%.")
    amount = float(match[1].replace(",", ".")) / (100 if match[2] else 1)
    if amount > most:
        hint = " Write a share like 0.1 or 10%." if most == 1 else ""
        raise InputError(f"{what}: {quoted(value)} is past the limit of {most:,}.{hint}")
    return amount


def read_head_starts(given: object) -> tuple[int, ...]:
    """Nothing if all begin on the first phase, for that suits a table of any size."""
    words = [word for item in as_list(given) for word in numbers_in_list(str(item))]
    phases = tuple(read_count(word, "handicap.phases", MAX_PHASES) for word in words)
    return phases if set(phases) - {1} else ()


def numbers_in_list(text: str) -> list[str]:
    """One for each player, so a gap or a comma within a number would change the table."""
    if re.search(r",0[0-9]{2}\b|[,;] *[,;] *[0-9]|^ *[,;]", text):
        raise InputError(
            f"Cannot tell the entries of {quoted(text)} apart. Give a number for each, with no "
            "comma inside it, as in 0,1000,40."
        )
    return [word for word in re.split(r"[\s,;/\[\]()]+", text) if word]


def read_seed(seed: Count | None) -> int:
    return secrets.randbelow(10**9) if seed is None else read_count(seed, "seed", MAX_SEED, 0)
