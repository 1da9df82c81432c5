"""The networks of a policy in training, and the games that it learns from."""

from dataclasses import dataclass, replace

import numpy as np

from simcore.catalog.assembly import Assembly, built_in
from simcore.catalog.catalog import catalog_of
from simcore.catalog.lookahead import lookahead_of, win_model_of
from simcore.catalog.spec import read_policy
from simcore.engine.steps import steps_of, unlogged_game
from simcore.errors import InputError
from simcore.games import protocol_of
from simcore.jit.kernel import address_of
from simcore.learning.self_play import Example, Field, SelfPlay, learn, play_games
from simcore.networks.descent import Descent, first_weights
from simcore.networks.network import FIRST_BIAS, HIDDEN_ROWS, IS_PLAIN, Candidates
from simcore.policies.learned.choice import Features
from simcore.policies.learned.weights import Networks, Weights
from simcore.rules.model import Rules

MOST_EXAMPLES = 20_000  # from one practice
_FIELDS = ("expert", "people", "expert", "learned", "expert", "people")  # by turns
_FIRST_RATE, _LATER_SHARE = 0.002, 0.35  # for a new network, and of that for one that was trained


def features_of(rules: Rules) -> Features:
    if features := catalog_of(rules).features:
        return features
    raise InputError(f"There is no learned policy for {rules.base}.")


@dataclass(frozen=True)
class Practice:
    """Some games of self-play. It can be sent to any worker."""

    rules: Rules
    players: int
    networks: Networks
    seed: int
    games: range
    follows_itself: bool  # in playouts, and not expert

    def __call__(self, stop: np.ndarray) -> tuple[np.ndarray, int]:
        """Its examples, and the turns of their playouts."""
        rules, protocol, features = self.rules, protocol_of(self.rules), features_of(self.rules)
        policies = {name: built_in(name, rules, stop) for name in {*_FIELDS} - {"learned"}}
        choices = catalog_of(rules).choices_of("learned")
        learner = Assembly(replace(read_policy("expert", rules), choices=choices), rules)
        learner.networks = self.networks
        policies["learned"] = learner.compiled(stop)
        own, fields = policies["learned" if self.follows_itself else "expert"], []
        for name in _FIELDS:
            quick = "expert" if name == "learned" else name
            model = win_model_of(rules, [read_policy(quick, rules)] * self.players, stop)
            fields.append(
                Field(policy=policies[name], in_playouts=policies[quick], win_model=model)
            )
        describe = {
            choice: address_of(features.choices[choice].describe, protocol.view, Candidates)
            for choice, _ in choices
        }
        shares = {choice: inputs.share for choice, inputs in features.choices.items()}
        play = SelfPlay(
            steps=steps_of(protocol),
            describe=[describe.get(choice, 0) for choice in protocol.choice_names],
            shares=[shares.get(choice, 0) for choice in protocol.choice_names],
            lookahead=lookahead_of(rules, rules, [policies["expert"]] * self.players, own, stop),
            learner=policies["learned"],
            rivals=np.array([field._address for field in fields]),
            examples=Example.array(MOST_EXAMPLES),
            game=unlogged_game(protocol, rules, self.players),
        )
        play_games(play, self.seed, self.games.start, self.games.stop - 1)
        return np.asarray(play.examples)[: play.count], play.turns


class Trainer:
    def __init__(self, rules: Rules, start: Weights | None, seed: int) -> None:
        protocol, self.features = protocol_of(rules), features_of(rules)
        self._places = {
            name: protocol.choice_names.index(name) for name in protocol.asked_under(rules)
        }
        self.descents = Descent.array(max(self._places.values()) + 1)
        self._rates = np.full(len(self.descents), _FIRST_RATE / self.features.noise)
        rng, known = np.random.default_rng(seed), start.networks(self.features) if start else {}
        is_plain = any(network[IS_PLAIN] for network in known.values())
        for choice, place in self._places.items():
            fresh = first_weights(rng, FIRST_BIAS if is_plain else HIDDEN_ROWS)
            fresh[IS_PLAIN] = is_plain  # a file has one form of network
            self.descents["weights"][place] = known.get(choice, fresh)
            self._rates[place] *= _LATER_SHARE if choice in known else 1

    @property
    def networks(self) -> Networks:
        weights = self.descents["weights"]
        return {choice: weights[place].copy() for choice, place in self._places.items()}

    def learn(self, examples: np.ndarray, pace: float, batch: int) -> None:
        """The pace is a share of each network's full rate."""
        learn(self.descents, examples, pace * self._rates, batch)
