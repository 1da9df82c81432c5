"""How far each seat has come through the phases, and the house rules that help the last."""


class Progress:
    def __init__(self, catch_up, phases, first_phases):
        self.catch_up = catch_up
        self.to_make = {seat: list(phases)[first - 1 :] for seat, first in enumerate(first_phases)}
        self.failed = dict.fromkeys(self.to_make, 0)  # rounds running, on its present phase

    def move_on(self, seat, phase):
        self.to_make[seat].remove(phase)
        self.failed[seat] = 0

    def count_failure(self, seat):
        self.failed[seat] += 1
        phase, *later = self.to_make[seat]
        if later and self.failed[seat] == self.catch_up["move_on_after"]:
            self.move_on(seat, phase)

    def leaders(self):
        return [seat for seat in self.to_make if self._behind(seat) == 0]

    def owed_a_wild(self):
        gap = self.catch_up["wild_when_behind"]
        return [seat for seat in self.to_make if 0 < gap <= self._behind(seat)]

    def somebody_has_finished(self):
        return not all(self.to_make.values())

    def _behind(self, seat):
        return len(self.to_make[seat]) - min(map(len, self.to_make.values()))
