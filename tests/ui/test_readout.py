import pytest


@pytest.mark.parametrize(
    ("start", "headings"),
    [
        ("", ["outcome = ill", "outcome = well"]),
        ("Adjudicated by the endpoint committee as ", ["…ill", "…well"]),
        ("AdjudicatedByTheEndpointCommitteeAs", ["…mmitteeAsill", "…mmitteeAswell"]),
    ],
)
def test_the_two_classes_headings_differ(client, start, headings):
    data = client.upload(f"outcome,score\n{start}well,1\n{start}ill,2\n{start}well,3\n{start}ill,4\n".encode())
    props = client.view(("data", data), ("positive-one", f"{start}ill"))["props"]
    assert [props[f"column-{side}"]["children"] for side in ("positive", "negative")] == headings
    assert props["column-positive"]["title"] == f"outcome = {start}ill"
