import shlex

from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.cli import analyze
from roc_core.cli.arguments import spec_from
from roc_core.cli.main import _Parser
from roc_core.report.writers.command import command_of
from tests.tables.delimited.test_reader import table_of


def test_the_command_carries_every_option():
    a, b = "-a=1", "b, 'c'"
    spec = Spec().with_options(
        outcome="y", score=(a, b), lower=(a,), positive=("-1", "x y"), negative=("0",), count="n",
        levels=((b, "lo,w"), (b, "high")), where=(("g", "=1"),), cutoff=((a, "-1e-05"),), strict=True,
        criterion="cost", min_sensitivity=0.1, min_specificity=0.2, min_ppv=0.3, max_flagged=0.4, cost_ratio=2.5,
        prevalence=1e-05, grey_zone=(0.9, 0.8), validate=True, test=(("t", "1"), ("t", "2")), group="g",
        partial=("sensitivity", 0.5, 1.0), auc_interval="wald", proportion_interval="exact", confidence=0.9,
        resamples=100, seed=3, band=True, sheet="1", delimiter="\t", decimal=",", encoding="cp1252", header_row=0,
        active=b, judge_on="choosing", axis="fpr", chart="forest", style="classic", size="a6", dpi="600", marks=True,
        prespecified="yes",
        footer_rows=2, all_tables=True, transpose=True, class_columns=("1", "b c"),
        derive=(("r", "n == 1"),), missing=((a, "-9"),), measured=(("", "99"),), below=(("n", "ND"),),
        above=(("n", "hi"),), percent=(a,), ignore_weights=True,
        cluster=("g", "t"), weight="n", time="t", horizon=(1.5, 365.0), competing=("2",), active_horizon=365.0,
        band_interval="bootstrap", model=(("m 1", "n"), ("m 1", b), ("m2", "g")), fold="g", train=(("t", "3"),),
        class_score=(("x y", a), ("0", b), ("-1", "n")),
        smooth=True, margin=0.05, sets="training", fixed_before=((a, "1"),), fixed_after=((b, "2"),), probability=(a,),
        extra=("lr", "ks"), label=((a, "A = b"), ("y:0", "Good")), unit=((a, "µg/L"),), title="-Title",
    )  # fmt: skip
    specs = spec, spec.with_options(cluster=(), independent=True, test=(), train=(), test_file="-v 1.csv")
    assert [n for n, o in OPTIONS.items() if o.help and {s.value_of(n) for s in specs} == {Spec().value_of(n)}] == []
    analyze.add_arguments(parser := _Parser())
    for own in specs:
        given = parser.parse_args(shlex.split(command_of(own, "-t.csv"))[2:])
        assert spec_from(given, table_of(f'y,{a},"{b}",n,g,t\n0,1,2,3,4,5\n')) == own
