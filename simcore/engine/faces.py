"""Numbers and colours of cards, for kernels."""

from simcore.cards import NATURALS, REDS
from simcore.jit import Int8, Span, kernel, section, sum_of_four


@kernel
def number_of(card: int) -> int:
    return (card >> 2) + 1


@kernel
def with_number(number: int) -> int:
    """The set of naturals with this number: empty for 0 and from 13 to 14."""
    return 0b1111 << 4 * number >> 4 & NATURALS


@kernel
def same_number(card: int) -> int:
    return 0b1111 << (card & ~3) & NATURALS


@kernel
def numbers_in(cards: int) -> int:
    """Every natural that shares its number with one of these."""
    pairs = cards | cards >> 2
    return ((pairs | pairs >> 1) & REDS) * 0b1111


@kernel
def count_alike(counts: Span[Int8], card: int) -> int:
    """Those with the number of this natural."""
    return sum_of_four(section(counts, card & ~3, 4))


@kernel
def same_color(card: int) -> int:
    return REDS << (card & 3)


@kernel
def contains(members: int, member: int) -> bool:
    """Safe for any integer, so that it can check a policy's answer."""
    return (0 <= member < 63) & (members >> (member & 63) & 1 != 0)
