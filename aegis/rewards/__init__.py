"""Rewards for reinforcement learning, from a local judge or from `aegis serve`."""

from aegis.rewards.scores import Score
from aegis.rewards.source import Rewards, Unscorable
from aegis.rewards.trainers import TrlReward, compute_score

__all__ = ["Rewards", "Score", "TrlReward", "Unscorable", "compute_score"]
