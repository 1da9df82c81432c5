"""What every game promises through the protocol, under every house rule."""

import copy
import pickle
import random
import tomllib

import pytest

from simcore import Game, InputError, load_rules
from simcore.catalog.catalog import POLICIES, catalog_of
from tests import oracle
from tests.house_rules import HOUSE_RULES, SHORTER, players_for
from tests.simcore.simulation import tiny_game
from tests.support import GAMES, tables_of

TIED = {"phases": ["set 2"], "points": dict.fromkeys(["low", "high", "skip", "wild"], 0)}
CASES = {name: (name,) for name in [*GAMES, tiny_game.NAME]} | HOUSE_RULES
CASES["tie-breaks"] = ("phase10", TIED)
ACTIONS = {"take": "take", "discard": "discard", "throw": "discard", "pass": "pass", "set": "lucky"}


@pytest.fixture(params=CASES)
def rules(request, monkeypatch):
    tiny_game.register(monkeypatch)
    return load_rules(*CASES[request.param])


@pytest.fixture
def short(rules):
    """The usual games are cut short where a test looks at every position."""
    return load_rules(rules, SHORTER.get(rules.base, {}) if rules == load_rules(rules.base) else {})


def policies_of(rules):
    strong = ["expert", "search:budget=12", "learned"] if catalog_of(rules).offers("expert") else []
    return ["greedy", "random", "greedy:mistakes=0.3", *strong]


def positions(rules, share, games=2):
    """Some of the positions of games that mix sound moves with any legal ones."""
    chance = random.Random(1)
    for number in range(games):
        game, seen = Game(rules, players_for(rules), seed=1, number=number), set()
        while not game.over:
            if chance.random() < share or game.choice not in seen:
                seen.add(game.choice)
                yield game
            is_sound = chance.random() < 0.7
            game.play(game.suggest("greedy") if is_sound else chance.choice(game.legal_moves()))


def test_stepping_with_suggest_gives_the_games_of_simulate(short):
    rules, policies, players = short, policies_of(short), players_for(short)
    for number in (0, 1):
        seated = [policies[(number + seat) % len(policies)] for seat in range(players)]
        tables, game, moves = tables_of(number + 1, rules=rules, policy=seated), None, []
        game = Game(rules, players, seed=1, number=number)
        while not game.over:
            seat, move = game.seat, game.suggest(seated[game.seat])
            verb, *_, card = move.split() * 2
            moves += [(seat, ACTIONS[verb], card)] if verb in ACTIONS else []
            game.play(move)
        events, ending = (tables[name].query(f"game == {number}") for name in ("events", "players"))
        events = events[events.action.isin(ACTIONS.values())]
        assert moves == list(zip(events.seat, events.action, events.card, strict=True))
        assert (game.scores, game.wins) == (ending.score.tolist(), ending.win.tolist())


def test_the_legal_moves_are_those_that_the_oracle_allows(short):
    described, asked = short.as_dict(), set()
    for game in positions(short, 0.25):
        position, legal = tomllib.loads(game.to_text()), game.legal_moves()
        assert len(legal) == len(set(legal)) > 0
        if short.base == tiny_game.NAME:
            assert set(legal) == tiny_game.allowed_moves(position)
        else:
            forms = {oracle.form_of(described, position, move) for move in legal}
            assert forms == oracle.allowed_moves(described, position), game.to_text()
        asked.add(game.choice)
    assert asked


def test_random_legal_play_ends_and_keeps_the_position_sound(short):
    chance, game = random.Random(2), Game(short, players_for(short), seed=2)
    for step in range(10**6):
        if step % (7 + step // 40) == 0:
            text = game.to_text()
            assert Game.from_text(text).to_text() == text
            if short.base != tiny_game.NAME:
                oracle.check_position(short.as_dict(), tomllib.loads(text))
            with pytest.raises(InputError, match="not legal"):
                game.play("discard Y13")
            assert game.to_text() == text
        game.play(str(chance.choice(game.legal_moves())))
        if game.over:
            break
    assert game.over and game.legal_moves() == []
    assert sum(game.wins) == pytest.approx(1) or game.round == 200
    assert Game.from_text(game.to_text()).wins == game.wins


def played_on(game, policies):
    moves = []
    while not game.over and len(moves) < 80:
        moves.append((game.legal_moves(), game.suggest(policies[game.seat % len(policies)])))
        game.play(moves[-1][1])
    return moves, game.scores, game.observe(0)


@pytest.mark.thorough
def test_text_copies_and_pickles_play_on_alike(short):
    policies = policies_of(short)[:4]
    for game in positions(short, 0.02):
        text, ending = game.to_text(), played_on(game.copy(), policies)
        for twin in (Game.from_text(text), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
            assert played_on(twin, policies) == ending, text
        assert game.to_text() == text


def test_undo_goes_back_through_the_very_positions(short):
    policies, game, before = policies_of(short)[:4], Game(short, players_for(short), seed=3), []
    while not game.over and len(before) < 75:
        move = game.suggest(policies[game.seat % len(policies)])
        before.append((game.seat, move, game.to_text() if len(before) % 8 == 0 else None))
        game.play(move)
    ending, twin = game.to_text(), pickle.loads(pickle.dumps(game))
    assert twin.history == game.history == [(seat, move) for seat, move, _ in before]
    for _, move, text in reversed(before):
        assert twin.undo() == move
        assert text is None or twin.to_text() == text
    with pytest.raises(InputError, match="no move to take back"):
        twin.undo()
    assert game.to_text() == ending and not game.redeal(0).history


def test_redeal_changes_no_observation_and_no_move(short):
    ways, changed = catalog_of(short).strategies, []
    for seed, game in enumerate(positions(short, 0.03)):
        seat, other = game.seat, (game.seat + 1 + seed % (game.players - 1)) % game.players
        twin, others_twin = game.redeal(seat, seed), game.redeal(other, seed)
        assert twin.observe(seat) == game.observe(seat)
        assert others_twin.observe(other) == game.observe(other)
        assert Game.from_text(others_twin.to_text()).legal_moves() == others_twin.legal_moves()
        assert twin.legal_moves() == game.legal_moves()
        rarer = [way for way in ways[game.choice] if way not in (*POLICIES, "solved")]
        for policy in [*policies_of(short), *(f"greedy:{game.choice}={way}" for way in rarer)]:
            assert twin.suggest(policy) == game.suggest(policy), policy
        # Were anything hidden left over, a second redeal would depend on the first.
        assert twin.redeal(seat, 7).observe(other) == game.redeal(seat, 7).observe(other)
        changed.append(twin.observe(other) != game.observe(other))
    assert sum(changed) > len(changed) / 3
