"""Runs in the peers' environment: the seconds that explainerdashboard's server takes for one move of its cutoff.

That leaves out its network and drawing time, which favours it.
"""

import time
from statistics import median

import numpy as np
import pandas as pd
from explainerdashboard import ClassifierExplainer
from plotly.io import to_json
from sklearn.linear_model import LogisticRegression

rng = np.random.default_rng(0)
outcome = pd.Series(rng.random(100_000) < 0.3).astype(int)
frame = pd.DataFrame({"score": rng.normal(size=len(outcome)) + outcome})
explainer = ClassifierExplainer(LogisticRegression().fit(frame, outcome), frame, outcome, shap="linear")
times = []
for cutoff in np.linspace(0.2, 0.7, 9):
    start = time.perf_counter()
    to_json(explainer.plot_roc_auc(cutoff=cutoff))
    times.append(time.perf_counter() - start)
print(median(times))
