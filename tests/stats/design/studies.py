"""Simulated studies with a known AUC."""

import numpy as np
from scipy.stats import norm

from roc_core.stats.design.design import Design
from roc_core.stats.design.follow_up import FollowUp


def shift_for(auc):
    return norm.ppf(auc) * 2**0.5


def clustered(rng, patients, auc=0.8, most=8):
    """Half of a score's variance belongs to the patient, and a patient's rows tend to share their class."""
    clusters = np.repeat(np.arange(patients), rng.integers(1, most + 1, patients))
    y = rng.random(len(clusters)) < rng.beta(0.6, 0.9, patients)[clusters]
    scores = (rng.normal(size=patients)[clusters] + rng.normal(size=len(y))) / 2**0.5 + shift_for(auc) * y
    return Design(y, clusters=clusters), scores


def weighted(rng, rows, auc=0.8):
    y = np.arange(rows) < 0.4 * rows
    return Design(y, weights=rng.lognormal(0, 0.8, rows)), rng.normal(size=rows) + shift_for(auc) * y


def followed(rng, rows, horizon=0.6, censoring=0.5, competing=0.0, decimals=9):
    scores = rng.normal(size=rows)
    event, censor, other = (
        rng.exponential(size=rows) / (rate + 1e-12) for rate in (np.exp(scores), censoring, competing)
    )
    times = np.minimum.reduce([event, censor, other])
    follow_up = FollowUp(times.round(decimals), times == event, times == other)
    return Design(follow_up.is_event, follow_up=follow_up, horizon=horizon), scores
