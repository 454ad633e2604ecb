import pandas as pd
import pytest

from roc_core.examples import path_of


@pytest.fixture
def titanic():
    return pd.read_csv(path_of("titanic"))
