"""Train MaskablePPO, and bring it into `compare`. It needs: pip install sb3-contrib"""

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import FlattenExtractor

import analysis

RULES = "phase10"


class Squashed(FlattenExtractor):
    """Scores and counts, at about the size of the flags."""

    def forward(self, observations):
        return observations.log1p()


def seat():
    return gymnasium.make("meldlab/Seat-v0", rules=RULES, opponents="random", reward="chance")


envs, network = make_vec_env(seat, n_envs=32, seed=1), {"features_extractor_class": Squashed}
settings = {"n_steps": 128, "batch_size": 512, "n_epochs": 3, "learning_rate": 0.002}
model = MaskablePPO("MlpPolicy", envs, gae_lambda=0.8, policy_kwargs=network, seed=1, **settings)
model.learn(400_000)


def choose(observations, masks):
    return model.predict(observations, action_masks=masks, deterministic=True)[0]


agent = analysis.Agent(choose, name="ppo")
print(analysis.compare(agent, field="random", rules=RULES, games=2000, seed=1000))
