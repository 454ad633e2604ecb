import re

import pytest

from roc_core.stats.planning.assumptions import AIMS
from roc_core.ui.app import assemble


@pytest.fixture(scope="module")
def http():
    return assemble("/roc/", lambda: None).server.test_client()


@pytest.fixture(scope="module")
def page(http):
    return http.get("/roc/plan").text


def test_every_address_is_under_the_prefix(http, page):
    for address in re.findall(r'(?:href|src)="(.*?)"', page):
        assert address.startswith("/roc/")
        assert http.head(address).status_code == 200
    assert http.get("/roc/_dash-layout").text.replace("\\u002f", "/").count('"/roc/plan"') == 1


@pytest.mark.parametrize("aim", AIMS)
def test_every_aim_opens_on_an_answer(http, page, aim):
    form = dict(re.findall(r'name="(\w+)" value="(.*?)"', page)) | {"aim": aim, "auc": "0,95", "width": "0.2"}
    answer = http.post("/roc/plan", json=form).json
    assert answer["texts"]["headline"].startswith("You need")
    assert answer["figure"]["data"][-1]["name"] in answer["texts"]["protocol"]


@pytest.mark.parametrize(
    ("form", "option"),
    [([], "aim"), ({"aim": []}, "aim"), ({"aim": "auc"}, "auc"), ({"aim": "auc", "auc": "high"}, "auc")],
)
def test_a_wrong_form_names_its_box(http, form, option):
    assert http.post("/roc/plan", json=form).json["option"] == option
