"""The networks of a policy in training, and the games that it learns from."""

from dataclasses import dataclass, replace

import numpy as np

from simcore.catalog.assembly import Assembly, built_in
from simcore.catalog.catalog import catalog_of
from simcore.catalog.lookahead import lookahead_of
from simcore.catalog.spec import read_policy
from simcore.engine.steps import steps_of, unlogged_game
from simcore.engine.view import USUAL_CHOICES
from simcore.errors import InputError
from simcore.games import protocol_of
from simcore.jit.kernel import address_of
from simcore.learning.self_play import Example, SelfPlay, learn, play_games
from simcore.networks.descent import Descent, first_weights
from simcore.networks.network import HIDDEN_ROWS, Candidates
from simcore.policies.learned.choice import Features
from simcore.policies.learned.weights import Networks, Weights
from simcore.rules.model import Rules

MOST_EXAMPLES = 20_000  # from one practice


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
        policies = {name: built_in(name, rules, stop) for name in ("expert", "greedy")}
        choices = catalog_of(rules).choices_of("learned")
        learner = Assembly(replace(read_policy("expert", rules), choices=choices), rules)
        learner.networks = self.networks
        policies["learned"] = learner.compiled(stop)
        own = policies["learned" if self.follows_itself else "expert"]
        play = SelfPlay(
            steps=steps_of(protocol),
            describe=address_of(features.describe, protocol.view, Candidates),
            learned=sum(1 << protocol.choice_names.index(choice) for choice in features.options),
            lookahead=lookahead_of(rules, rules, [policies["expert"]] * self.players, own, stop),
            learner=policies["learned"],
            expert=policies["expert"],
            rivals=np.array([policies[name]._address for name in features.fields]),
            learned_rivals=sum(
                1 << n for n, name in enumerate(features.fields) if name == "learned"
            ),
            examples=Example.array(MOST_EXAMPLES),
            game=unlogged_game(protocol, rules, self.players),
        )
        play_games(play, self.seed, self.games.start, self.games.stop - 1)
        return np.asarray(play.examples)[: play.count], play.turns


class Trainer:
    def __init__(self, rules: Rules, start: Weights | None, seed: int) -> None:
        self._choices, self.features = protocol_of(rules).choice_names, features_of(rules)
        self.descents = Descent.array(len(self._choices[:USUAL_CHOICES]))
        rng = np.random.default_rng(seed)
        fresh = {choice: first_weights(rng, HIDDEN_ROWS) for choice in self.features.options}
        networks = start.networks(self.features) if start else fresh
        for choice, network in networks.items():
            self.descents["weights"][self._choices.index(choice)] = network

    @property
    def networks(self) -> Networks:
        weights, place = self.descents["weights"], self._choices.index
        return {choice: weights[place(choice)].copy() for choice in self.features.options}

    def learn(self, examples: np.ndarray, rate: float, batch: int) -> None:
        rate /= self.features.noise
        learn(self.descents, examples, rate=rate, batch=batch)
