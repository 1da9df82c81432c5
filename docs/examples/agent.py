"""Learn to play by copying greedy, with one linear layer, and then play against `random`."""

import numpy as np

import analysis

envs = analysis.make_vector_env(512, rules="tiles-quickplay", opponents="random")
weights = np.zeros((envs.single_observation_space.shape[0], envs.single_action_space.n), "f4")


def scores(observations, info):
    return np.where(info["action_mask"], observations.clip(0, 1).astype("f4") @ weights, -np.inf)


observations, info = envs.reset(seed=1)
for _ in range(150):
    taught, scored = envs.suggest("greedy"), scores(observations, info)
    chances = np.exp(scored - scored.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    chances[np.arange(512), taught] -= 1  # the gradient of the cross-entropy
    weights -= observations.clip(0, 1).T.astype("f4") @ chances / 32
    observations, _, _, _, info = envs.step(taught)

observations, info = envs.reset(seed=2)
wins = np.full(512, np.nan)
while np.isnan(wins).any():  # the first game at each table, for short games would end more often
    observations, rewards, ended, cut, info = envs.step(scores(observations, info).argmax(axis=1))
    wins = np.where(np.isnan(wins) & (ended | cut), rewards, wins)
print(f"It won {wins.mean():.0%} of 512 games, and par is 25%.")
