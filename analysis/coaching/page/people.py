"""Who plays at a real table, with the lines that change it."""

from typing import NamedTuple

from analysis.coaching import family_part
from analysis.coaching.table.history import History
from analysis.coaching.table.seating import newcomers_standing, why_seats_stay
from analysis.coaching.taps import Tap


class Person(NamedTuple):
    name: str
    rename: str  # the line, to which the new name is added
    taps: list[Tap]


class Joining(NamedTuple):
    phases: dict[str, str]  # on which a newcomer may begin
    phase: int
    score: int


class People(NamedTuple):
    seated: list[Person]
    joining: Joining | None
    can_misdeal: bool
    note: str


def people_of(history: History) -> People:
    sheet, is_new = history.sheet, history.round.is_new
    rules, names, count = sheet.rules, sheet.formatter.names, len(sheet.seating)
    note = why_seats_stay(sheet) if is_new else "The seats and the dealer change between rounds."

    def person(seat: int) -> Person:
        order = [f"seat {n}" for n in range(count)]
        order[seat - 1], order[seat] = order[seat], order[seat - 1]
        may_deal = is_new and seat != sheet.dealer and seat in (sheet.board.tied or [seat])
        taps = {
            ("Deals", f"seat {seat} deals"): may_deal,
            ("Move up", f"order {', '.join(order)}"): seat and not note,
            ("Leaves", f"seat {seat} leaves"): rules.seats(count - 1) and not note,
        }
        offered = [Tap(*tap) for tap, is_open in taps.items() if is_open]
        return Person(names[seat], f"rename seat {seat} to", offered)

    usual = newcomers_standing(sheet)
    phases = family_part(rules, "words").goals_to_ask(rules)[0] if rules.is_race else {}
    if rules.goals_at_once > 1:
        phases = {n: f"Has made {int(n) - 1}" for n in phases}
    joining = Joining(phases, usual["phases"], usual["scores"])
    may_join = rules.seats(count + 1) and not note
    return People(list(map(person, range(count))), joining if may_join else None, not is_new, note)
