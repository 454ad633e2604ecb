"""Make roc_core/examples/titanic_models.csv: two logistic models, fitted on the rows marked train."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

EXAMPLES = Path(__file__).parents[1] / "roc_core/examples"


def predictions() -> pd.DataFrame:
    passengers = pd.read_csv(EXAMPLES / "titanic.csv")
    is_train = np.random.default_rng(0).random(len(passengers)) < 0.6
    ticket = pd.DataFrame({"class": passengers["Pclass"], "fare": np.log1p(passengers["Fare"])})
    person = pd.DataFrame(
        {
            "female": passengers["Sex"] == "female",
            "decades": passengers["Age"].fillna(passengers["Age"][is_train].median()) / 10,
            "family": passengers["SibSp"] + passengers["Parch"],
        }
    )
    table = passengers[["Survived", "Sex", "Pclass"]].assign(split=np.where(is_train, "train", "test"))
    for name, predictors in {"p_full": ticket.join(person), "p_ticket": ticket}.items():
        model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
        model.fit(predictors[is_train], table["Survived"][is_train])
        table[name] = model.predict_proba(predictors)[:, 1].round(4)
    return table


if __name__ == "__main__":
    predictions().to_csv(EXAMPLES / "titanic_models.csv", index=False)
