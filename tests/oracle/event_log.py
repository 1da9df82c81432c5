"""Reads a game's events one by one, and knows where it is when a rule is broken."""

from operator import itemgetter

from .conventions import NONE

FIELDS = ("game", "round", "step", "action", "seat", "card", "target", "group", "value")
fields_of = itemgetter(*FIELDS)

ANY = object()  # in place of a field that may hold anything


class Violation(AssertionError):
    """A broken rule. `round` and `step` are -1 when it belongs to no one round or event."""

    def __init__(self, game, round, step, rule):
        super().__init__(game, round, step, rule)
        self.game, self.round, self.step, self.rule = game, round, step, rule

    def __str__(self):
        return f"game {self.game}, round {self.round}, step {self.step}: {self.rule}"


class EventLog:
    def __init__(self, game, events):
        self.game = game
        self.events = events
        self.position = 0
        self.round = NONE
        self.step = NONE  # of the event read last

    def fail(self, rule):
        raise Violation(self.game, self.round, self.step, rule)

    def require(self, condition, rule):
        if not condition:
            self.fail(rule)

    def remove(self, card, pile, where):
        if card not in pile:
            self.fail(f"{card!r} is not {where}")
        pile.remove(card)

    def begin_round(self):
        self.round += 1
        self.step = NONE

    def end_round(self):
        if (action := self.next_action()) is not None:
            self.step += 1
            self.fail(f"a `{action}` row follows the end of the round")

    def end_game(self):
        if self.position < len(self.events):
            self.fail(f"a row follows the end of the game: {self.events[self.position]}")

    def next_action(self):
        """The action of the next row, or None if this round has no more rows."""
        if self.position == len(self.events):
            return None
        event = self.events[self.position]
        return event["action"] if event["round"] == self.round else None

    def read(self, action, seat=NONE, card="", target=NONE, group=NONE, value=NONE):
        """The next row, which must be as given. Fields that are not named must be unused."""
        self.step += 1
        if self.position == len(self.events):
            self.fail(f"a `{action}` row is due, but the events end")
        event = self.events[self.position]
        self.position += 1
        due = (self.game, self.round, self.step, action, seat, card, target, group, value)
        for index, found in enumerate(fields_of(event)):
            if found != due[index] and due[index] is not ANY:
                self.fail(f"a `{action}` row with {FIELDS[index]} {due[index]!r} is due: {event}")
        return event
