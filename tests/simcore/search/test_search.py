"""The parts of `search`: its determinizations, its judgement of a round, and its race."""

from collections import Counter

import numpy as np
import pytest

import analysis
from analysis.commands.simulate import table_job
from simcore import Policy, cards, load_rules
from simcore.engine.streams import RandomStream, address, happens
from simcore.engine.view import BaseView, CompiledPolicy
from simcore.games.rummy.state import State
from simcore.jit import kernel, scratch
from simcore.jit.kernel import address_of
from simcore.search.playouts import Determinization, Lookahead, Playout, Search
from simcore.search.race import Race, add_runner, open_race, run_race
from simcore.search.rummy.playouts import determinize
from simcore.simulation.simulator import Simulator
from tests.support import tables_of


def at_each_discard(rules, players, games, look):
    """Calls `look` with the real game, the view of the seat to move, and its guess at that game."""
    rng, guessed, model = np.random.default_rng(1), State(), CompiledPolicy(stop=np.zeros(1, bool))
    lookahead = Lookahead(policies=[model._address] * players, own=model)

    def probe(plugin_view):
        view = simulator._game.views[plugin_view.seat()]
        sample = Determinization(key=rng.integers(2**63), lookahead=lookahead)
        sample.playouts = Playout(choice=view.choice).as_array()
        determinize(guessed, view, sample)
        look(simulator._game, view, guessed)
        return plugin_view.inherited()

    simulator = Simulator(table_job(load_rules(rules), Policy("expert", discard=probe), players, 1))
    list(simulator.play(range(games)))


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("rules", ["phase10", "tiles-classic", "tiles-quickplay"])
def test_a_determinization_moves_only_unseen_cards(rules, players):
    differed = []

    def hands_and_pile(game):
        pile = np.bincount(game.deck.cards[: game.deck.left], minlength=cards.CODES)
        return np.array([*(game.views[seat].hand.count for seat in range(players)), pile])

    def look(game, view, guessed):
        if game.table.tiebreak:
            return
        real, guess = hands_and_pile(game), hands_and_pile(guessed)
        assert (real.sum(axis=0) == guess.sum(axis=0)).all()
        assert (real.sum(axis=1) == guess.sum(axis=1)).all()
        assert (real[view.seat] == guess[view.seat]).all()
        assert all((guess[seat] >= game.table.seats[seat].known).all() for seat in range(players))
        differed.append((real != guess).any())

    at_each_discard(rules, players, 2, look)
    assert np.mean(differed) > 0.9


def test_a_rival_who_has_laid_may_hold_cards_for_newer_groups_alone():
    newer, older = [], []

    def look(game, view, guessed):
        for seat, rival in enumerate(game.table.seats):
            if rival.laid and seat != view.seat:
                held = np.array([state.views[seat].hand.held for state in (game, guessed)])
                newer.append(held & game.table.wanted & ~rival.unhit != 0)
                older.append(held & game.table.wanted & rival.unhit != 0)

    at_each_discard("phase10", 4, 30, look)
    in_truth, in_guesses = np.sum(newer, axis=0)
    assert in_truth > 100 and 0.75 < in_guesses / in_truth < 1.33
    assert np.mean(older, axis=0).max() < 0.03


@pytest.mark.thorough
def test_advice_foretells_real_games_in_which_nobody_lays_early():
    """Rivals who have not laid an easy phase in two turns hold poor hands, not well-played ones."""
    rules = load_rules("phase10", {"phases": ["set 3 + run 4"], "game.rounds": 1})
    tables = tables_of(30_000, rules=rules, policy="expert")
    events, laid = tables["events"], tables["rounds"].query("seat == 0").set_index("game").laid
    is_pick = (events.seat == 0) & events.action.isin(["draw", "take"])
    picks, lays = (
        flags.groupby(events.game).cumsum() for flags in (is_pick, events.action == "phase")
    )
    third = events[is_pick & (picks == 3) & (lays == 0) & (events.action.shift() == "discard")]
    own = events[(picks < 3) & (events.seat == 0) & events.game.isin(third.game)]
    errors = []
    for pick in third.itertuples():
        moves, top = own[own.game == pick.game], events.card[pick.Index - 1]
        hand = Counter(moves.card[moves.action.isin(["deal", "draw", "take"])])
        hand -= Counter(moves.card[moves.action.isin(["discard", "skip"])])
        advice = analysis.advise(
            " ".join(hand.elements()), 1, rules=rules, top=top, samples=30, seed=pick.game
        )
        chances = advice.moves.set_index("move").value
        errors.append(chances["draw" if pick.action == "draw" else f"take {top}"] - laid[pick.game])
    assert len(errors) > 200 and abs(np.mean(errors)) < 3 * np.std(errors) / len(errors) ** 0.5


@kernel
def toss_coins(view, sample):
    """Each move wins with its own number as the chance in a hundred."""
    stream = scratch(RandomStream)
    address(stream, sample.key, 0, 0)
    for index in range(len(sample.playouts)):
        sample.playouts[index].win_chance = happens(stream, sample.playouts[index].move / 100)
    return 0


@kernel
def race_of(view, favourite, second, third):
    race = scratch(Race)
    open_race(race, 0, favourite)
    add_runner(race, 0, second, 8.0)
    add_runner(race, 0, third, 8.0)
    return run_race(view, race).move


@pytest.mark.parametrize(
    ("budget", "moves", "winner", "share"),
    [
        (800, (30, 20, 45), 45, 0.9),
        (800, (30, 50, 70), 70, 0.9),
        (800, (50, 47, 48), 50, 0.9),
        (8, (0, 50, 100), 0, 1),
    ],
)
def test_a_race_keeps_the_favourite_unless_it_is_beaten(budget, moves, winner, share):
    lookahead = Lookahead(play_out_moves=address_of(toss_coins, BaseView, Determinization))
    view = BaseView(own=Search(budget=budget, lookahead=lookahead))
    assert np.mean([race_of(view, *moves) == winner for _ in range(400)]) >= share
