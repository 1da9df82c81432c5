"""A real round of one of the Phase 10 games: each move that is told goes to the engine."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from analysis.coaching.formatter import Formatter
from analysis.coaching.refusals import require_one
from analysis.coaching.rummy.told_lays import alike, lay_meant
from analysis.coaching.rummy.words import card_word, open_goals
from analysis.coaching.table.reader import Clause, with_colors_from
from analysis.coaching.table.round import Fact, Round
from analysis.coaching.typed_moves import ways_to_play
from simcore.cards import NO_CARD, SKIP, members
from simcore.engine.choices import Argument
from simcore.engine.scoreboard import Scoreboard
from simcore.engine.view import NO_MOVE
from simcore.errors import InputError
from simcore.games.rummy.choices import ASK_DECLARE, ASK_LAY, ASK_TAKE, CHOICES
from simcore.games.rummy.state import State
from simcore.games.rummy.turn import open_with, pass_turn_to
from simcore.jit.kernel import entry_of
from simcore.limits import MIN_HIDDEN
from simcore.notation.cards import Cards, less
from simcore.notation.documents import require
from simcore.notation.moves import Move, list_of_moves, plain_move
from simcore.notation.position import Holding
from simcore.notation.rummy.position import GroupPosition, RummyPosition, first_position
from simcore.prose import listed
from simcore.simulation.partial import PartialGame, with_stand_ins

_DRAW = plain_move(CHOICES[ASK_TAKE], NO_MOVE)
_DRAWN = CHOICES[ASK_LAY].name  # in a partial position, it stands for whatever follows the draw


class CardRound(Round):
    position: RummyPosition

    def __init__(self, board: Scoreboard, formatter: Formatter, before: Self | None) -> None:
        super().__init__(board, formatter)
        self.position = first_position(self.rules, board, before.position if before else None)
        self.phase_deck: list[int] = (before and before.position.phase_deck) or []
        self.knows_discards = False  # whether every card that lies face up has been told
        self.open_play()

    def keep_from(self, other: Self, old_seats: Sequence[int | None]) -> None:
        self.phase_deck = other.phase_deck
        for player, old in zip(self.position.seats, old_seats, strict=True):
            player.saved = Holding() if old is None else other.position.seats[old].saved

    @property
    def is_a_position(self) -> bool:
        lacks_cards = self.rules.is_quickplay and not self.position.phase_cards
        return self.board.winners is None and not lacks_cards

    @property
    def ends_the_game(self) -> bool:
        return 0 < self.rules.target <= max(player.score for player in self.position.seats)

    @property
    def has_drawn(self) -> bool:
        return self.position.choice == _DRAWN

    @property
    def must_declare(self) -> bool:
        return self.position.choice == CHOICES[ASK_DECLARE].name

    @property
    def lying(self) -> Cards:
        """The top discard, or the boneyard."""
        return self.position.face_up if self.rules.boneyard else self.position.top

    @property
    def hidden(self) -> int:
        unseen = sum(player.unseen for player in self.position.seats)
        return sum(self.rules.copies) - len(self.position.placed_cards()) - unseen

    def require_unseen(self, cards: Iterable[int], remedy: str = "") -> None:
        is_low = self.hidden < MIN_HIDDEN and not self.rules.boneyard
        super().require_unseen(cards, "; if the pile has been shuffled, reshuffle" * is_low)

    def _clauses(self, line: str, facts: dict[str, Fact]) -> list[Clause]:
        """The phase cards have semicolons between them."""
        cards = re.fullmatch(rf"(?:{facts['cards'].pattern})\b[: ]*(.*)", line)
        return [Clause(None, "cards", cards[1])] if cards else super()._clauses(line, facts)

    # The engine

    @contextlib.contextmanager
    def _engine(self, game: PartialGame | None = None) -> Iterator[PartialGame]:
        """What it plays in here becomes the position. It waits for no declaration but mine."""
        game, before = game or self._game_with(self.position), self.position
        for seat in (seat for seat in range(self.players) if seat != self.me):
            game.at.game.table.seats[seat].has_declared |= self.rules.declare_phase
        yield game
        self.take_over(game)
        position = self.position = self.position.seen_by(self.me)
        for seat in (seat for seat in range(self.players) if seat != self.me):
            position.seats[seat].declared = before.seats[seat].declared
        if not self.is_over and game.at.choice.leads_on_to(CHOICES[ASK_LAY]):
            position.choice = _DRAWN

    def _game_with(self, position: RummyPosition) -> PartialGame:
        hands = {position.seat: with_stand_ins(position, self.rules, position.seat)}
        return PartialGame(position, self.rules, hands)

    def _resume(self, kernel: Any, argument: int) -> None:
        with self._engine() as game:
            game.at.game.choice = entry_of(kernel, State, int)(game.at.game, argument)

    def open_play(self) -> None:
        """Before the first turn, with the card that is turned up if that is known."""
        position = self.position
        position.seat, position.choice = min(self.board.tied or [position.starter or 0]), "take"
        for player in position.seats:
            player.skipped = False
        if self.is_a_position:
            self._resume(
                open_with, SKIP if SKIP in position.top + position.out_of_play else NO_CARD
            )

    def pass_turn_to(self, seat: int) -> None:
        self._resume(pass_turn_to, seat)

    # Moves

    def mover(self, seat: int | None) -> int:
        due = self.position.seat
        require(self.is_a_position, "first enter the three phase cards, as in: cards 4, run 7, 17")
        require(not self.must_declare, "first say which phase you declare, as in: declares 4")
        remedy = (
            f"Say what seat {due} threw"
            if self.has_drawn
            else "Type ? for each turn that you missed"
        )
        require(seat in (None, due), f"it is seat {due}'s turn, and not seat {seat}'s. {remedy}")
        return due

    def tell_move(self, seat: int | None, text: str) -> None:
        thrown = ""
        if text.count(",") == 1 and self._is_a_take(text):  # as in "takes G8, R2"
            text, thrown = map(str.strip, text.split(","))
        if not (move := self.read.move(text)):
            self._tell_cards(self.mover(seat), self.read.without_verb(text))
        elif move.choice.argument is Argument.PHASE:
            self._declare(self.mine(seat) if seat is None else seat, move)
        elif not move.verb.is_silent:
            self.play(self.mover(seat), move)
        if thrown:
            self.tell_move(seat, thrown)

    def _is_a_take(self, text: str) -> bool:
        return [verb for _, verb, _ in self.read.parser.verbs_in(text)] == [CHOICES[ASK_TAKE].verb]

    def _tell_cards(self, seat: int, text: str) -> None:
        """The card that was thrown. On my own turn, the card that I drew comes first."""
        if not text:
            self.play(seat, _DRAW)
            return
        if seat == self.me and not self.has_drawn:
            drawn, text = self.read.first_card(text)
            if not text:
                self.require_own_hand()
            self.play(seat, _DRAW.naming(drawn))
        if text:
            self.play(seat, self.read.parser.readings(f"discard {text}")[0])

    def _declare(self, seat: int, move: Move) -> None:
        """Another's phase may be told late, or not at all, and any can be corrected."""
        player, phase = self.position.seats[seat], move.phase
        require(not self.position.tiebreak, "nobody declares in a tie-break")
        require(phase, "say which phase, as in: declares 4")
        require(not player.laid, f"seat {seat} has laid phase {player.laid}")
        require(phase not in player.made, f"seat {seat} has made phase {phase} already")
        if seat == self.me and self.must_declare:
            self._play_one(seat, move)
        else:
            player.declared = phase
            self.note(seat, move)

    def play(self, seat: int, move: Move) -> None:
        if move.choice.gains_card:
            require(not self.has_drawn, f"seat {seat} has drawn already")
            self._begin_turn(seat, move)
            return
        if move.choice.argument is Argument.CARD and move.cards:
            move = move.naming(*with_colors_from(move.cards, self.known_hand(seat)))
        if not self.has_drawn:  # a draw goes without saying
            self._begin_turn(seat, _DRAW)
        if move.choice.argument is Argument.GROUPS:
            self._lay(seat, move)
        elif move.choice.argument is Argument.CARD_ON_GROUP:
            self._hit(seat, move)
        else:
            self._part_with(seat, move)

    def _check_secret(self, seat: int, move: Move) -> None:
        is_shown = move.verb.is_secret and move.cards and seat != self.me
        require(not is_shown, f"only your own {move.verb.text} has a card")
        require(len(move.cards) < 2, f"give only the card that seat {seat} {move.verb.text}s")

    def _begin_turn(self, seat: int, move: Move) -> None:
        self._check_secret(seat, move)
        if move.declines:
            self._draw(seat, with_colors_from(move.cards, ()))
            return
        if not (move.verb.is_secret or self.lying or self.rules.boneyard or self.knows_discards):
            require(move.cards, "say which card was taken, as in: takes G8")
            self.require_unseen(top := with_colors_from(move.cards, ()))
            self.position.top = Cards(top)
        self._play_one(seat, move)

    def _draw(self, seat: int, cards: Cards) -> None:
        is_needed = seat == self.me and not self.position.seats[seat].hand.unseen
        require(cards or not is_needed, "say which card you drew, as in: draws Y4")
        self.reshuffle_if_due()
        self._play_one(seat, _DRAW, _DRAW.naming(*cards))
        self.reveal(seat, cards, is_new=True)

    def reshuffle_if_due(self) -> None:
        """The engine does it by itself, unless some discards were missed."""
        if not (self.hidden or self.knows_discards or self.rules.boneyard):
            self.reshuffle()

    def reshuffle(self) -> None:
        position = self.position
        discards = sorted(position.face_up + position.out_of_play)
        require(discards and not self.rules.boneyard, "there are no discards to shuffle")
        position.reshuffled = Cards(discards)
        position.face_up = Cards()
        position.out_of_play = Cards()
        self.note(None, "reshuffle")

    def _part_with(self, seat: int, move: Move) -> None:
        self._check_secret(seat, move)
        is_untold = move.choice.argument is Argument.CARD and not move.cards
        is_plain = (move.verb.is_secret and seat != self.me) or len(set(self.known_hand(seat))) == 1
        require(is_plain or not is_untold, f"say which card, as in: {move.verb.text} R7")
        self.reveal(seat, [SKIP] if move.choice.argument is Argument.SEAT else move.cards)
        self._play_one(seat, move)

    def _play_one(
        self, seat: int, typed: Move, noted: Move | None = None, game: PartialGame | None = None
    ) -> None:
        with self._engine(game) as game:
            if not (ways := ways_to_play([typed], game.at)):
                raise InputError(self._why_not(seat, typed, game))
            if typed.verb.is_secret and seat != self.me:
                noted = typed
            else:
                question = "Say who is skipped" if ways[0][-1].seat is not None else "Say which"
                require_one([way[-1] for way in ways], question)
            self._commit(seat, game, ways[0], noted or ways[0][-1])

    def _commit(self, seat: int, game: PartialGame, moves: list[Move], noted: Move) -> None:
        self.note_decisions(seat, moves)
        for move in moves:
            game.play(move.code)
        self.note(seat, noted)

    def _lay(self, seat: int, typed: Move) -> None:
        """The engine picks the cards of a lay itself, so the ones that were told replace them."""
        player = self.position.seats[seat]
        require(not player.laid, f"seat {seat} cannot lay again in this round")
        goals = open_goals(self.position, player, self.rules)
        told = lay_meant(typed, goals, self.rules, self.known_hand(seat))
        self.reveal(seat, told.cards)
        before, groups = self.position.seats[seat], self.position.groups
        with self._engine() as game:
            ways = ways_to_play([Move.of(typed.choice, typed.verb, phase=told.phase)], game.at)
            require(ways, f"seat {seat} cannot lay those cards: a phase needs a natural")
            own = next((way for way in ways if alike(way[-1], told)), None)
            self.note_decisions(seat, own or [])
            game.play((own or ways[0])[-1].code)
        player, size = self.position.seats[seat], before.hand.size - len(told.cards)
        player.hand = Holding.of(less(before.hand, told.cards), size)
        player.known = less(before.known, told.cards)
        self.position.groups = [*groups, *(GroupPosition(seat, each) for each in told.groups)]
        self.note(seat, told)
        self._see_last_hit(seat)

    def _see_last_hit(self, seat: int) -> None:
        """A lay may be told with its hits, but the card that ends a turn is a move of its own."""
        has_cards = self.position.seats[seat].hand.size or self.is_over
        require(has_cards, "that leaves no card. Tell the lay, and then its last hit")

    def _hit(self, seat: int, typed: Move) -> None:
        """Card by card, in any order that works."""
        require(
            self.position.seats[seat].laid,
            f"seat {seat} has not laid. If you missed that, type seat {seat} laid and the groups",
        )
        typed = typed.with_groups([with_colors_from(typed.cards, self.known_hand(seat))])
        require(typed.cards, "say which card was hit")
        left = [typed.with_card(place) for place in range(len(typed.cards))]
        while left:
            require(self.has_drawn and not self.is_over, f"seat {seat} has not so many cards")
            if not (hit := next((one for one in left if self._try_to_hit(seat, one)), None)):
                if self.position.seats[seat].hand.size == 1 and not self.rules.go_out_by_hit:
                    raise InputError(f"The last {card_word(self.rules)} must be discarded.")
                where = "No group takes" if typed.seat is None else "That group does not take"
                raise InputError(f"{where} {listed([one.cards.text for one in left], joint='or')}.")
            left.remove(hit)

    def _try_to_hit(self, seat: int, typed: Move) -> bool:
        """Whether the card was hit. Where it goes is asked only if that matters."""
        hand = self.position.seats[seat].hand
        self.reveal(seat, typed.cards)
        game, outcomes = self._game_with(self.position), dict[object, Move]()
        for *_, move in ways_to_play([typed], game.at):
            table = game.at.after(move.code).table
            wants = sorted(table.melds[index].wants for index in range(table.meld_count))
            outcomes.setdefault(tuple(wants), move)
        require_one(list(outcomes.values()), "Say where it goes")
        for move in outcomes.values():
            self._play_one(seat, move, game=game)
            return True
        self.position.seats[seat].hand = hand
        return False

    def hittable(self, seat: int) -> list[int]:
        """The cards that some group takes now, and that this seat may hold."""
        table, wanted = self.game().game.table, 0
        for index in range(table.meld_count):
            wanted |= table.melds[index].wants
        possible = {*self.position.unplaced_cards(self.rules), *self.position.seats[seat].hand}
        return [card for card in members(wanted) if card in possible]

    def secret_moves(self) -> list[Move]:
        """Those open to a rival in this turn whose card nobody sees, but for the draw."""
        choices = [
            each for each in CHOICES if each.verb.is_secret and getattr(self.rules, each.switch)
        ]
        found, game = [], self._game_with(self.position)
        for choice in choices:
            if not (choice.gains_card or self.has_drawn) and (
                draw := ways_to_play([_DRAW], game.at)
            ):
                for step in draw[0]:
                    game.play(step.code)
            move = Move.of(choice, choice.verb)
            found += [move] if ways_to_play([move], game.at) else []
        return found

    def _why_not(self, seat: int, typed: Move, game: PartialGame) -> str:
        """The engine has refused the move. This only puts that into words."""
        player, cards = self.position.seats[seat], typed.cards
        if player.floating:
            return (
                f"Seat {seat} is floating, and must play: {list_of_moves(game.at.legal_moves())}."
            )
        if typed.declines:
            return "No hidden tile is left. Say which one was taken."
        if typed.verb.is_secret:
            return self._prompts.why_not_with_the_pile(self, seat, typed)
        if typed.seat is not None:
            others = ways_to_play([Move.of(typed.choice, typed.verb)], game.at)
            victims = listed([f"seat {way[-1].seat}" for way in others], self.players, "or")
            return f"Seat {typed.seat} cannot be skipped now, but only {victims}."
        barred = set(cards or self.lying) - set(members(game.at.game.table.rules.takeable))
        if barred & set(self.lying):
            return f"Nobody may take a {'skip' if SKIP in barred else 'wild'}."
        return (
            f"No {cards.text or card_word(self.rules)} lies face up, but "
            f"{self.lying.text or 'nothing'}. If that is wrong, type top and what lies there."
        )


ROUND = CardRound
