from tests.hosted.firefox import firefox
from tests.report.test_exports import svg_texts
from tests.servers import BREAST_CANCER, Server, wait_until


def test_from_the_example_to_a_shared_link(tmp_path):
    with Server(tmp_path / "store") as server:
        with firefox(tmp_path) as user:
            user.open(server.url)
            user.reads("auc", "0.692")
            seen = {user.counts() for _ in user.drag(0.2, 0.5, 0.8)}
            assert len(seen) == 3
            assert {(tp + fn, fp + tn) for tp, fp, tn, fn in seen} == {(342, 549)}
            assert user.marker_distance() < 2

            user.upload(BREAST_CANCER)
            user.press("malignant (212 rows)")
            user.pick("score", "mean_texture")
            user.reads("auc", "0.776")
            tabs = [tab.get_attribute("id") for tab in user.select_all("[role=tab]") if tab.is_displayed()]
            assert len(tabs) >= 5
            for tab in [*tabs, "tab-curve"]:
                user.click(tab)
                assert user[tab.replace("tab-", "pane-")].text
                assert not user.scrolls_sideways()
            *_, cutoff = user.drag(0.4)
            assert user["cutoff"].get_property("value") == cutoff, "Letting go of the slider moved the cutoff."
            counts = user.counts()

            user.click("export")
            figure = user.download("export-figure-svg", "roc-mean-texture.svg")
            assert f"≥ {cutoff}" in svg_texts(figure)
            user.escape()

            user.click("share")
            user.click("share-create")
            link = wait_until(lambda: user["share-link"].get_property("value"))
            assert user.errors == []

        with firefox(tmp_path) as visitor:
            visitor.open(link)
            assert (visitor["cutoff"].get_property("value"), visitor.counts()) == (cutoff, counts)
            assert visitor.errors == []
