from roc_core.version import VERSION
from tests.servers import TITANIC


def test_the_methods_say_what_was_done_and_no_more(command, tmp_path):
    def methods(*options):
        command.text(TITANIC, "--outcome", "Survived", "--score", "Age", *options, "--methods", tmp_path / "m.txt")
        return (tmp_path / "m.txt").read_text("utf-8")

    plain = methods("--lower", "Age")
    assert [
        s
        for s in (
            "Lower values of Age",
            "highest Youden index",
            '177 where "Age" is missing',
            f"ROC Explorer {VERSION}.",
        )
        if s not in plain
    ] == []
    assert [s for s in ("bootstrap", "Holm", "before the data", "held") if s in plain] == []
    assert "2,000 resamples, stratified by outcome (seed 7)" in methods("--validate", "--seed", 7)
    assert "cutoff was set by the analyst" in methods("--cutoff", 18)
    assert "specified before the data" in methods("--cutoff", 18, "--prespecified", "yes")
