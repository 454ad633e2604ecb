"""No text may take a time that grows with the square of its length. At these lengths that would be hours."""

import signal

import pytest

LENGTH = 300_000
CELLS = {
    "digits": "1" * LENGTH + "?",
    "words": "a " * (LENGTH // 2) + "?",
    "spaces": "<" + " " * LENGTH + "?",
    "marks": "1." * (LENGTH // 2) + "?",
    "brackets": "(" * LENGTH + "?",
    "colons": ": " * (LENGTH // 2) + "?",
    "accents": "a" + "\u0301\u0316" * (LENGTH // 2),
}


@pytest.fixture(autouse=True)
def no_freeze():
    before = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("It froze."))
    signal.alarm(60)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("cell", CELLS.values(), ids=CELLS)
def test_a_long_cell_anywhere(command, cell):
    table = f"{cell},title\ny,s,g,{cell}\n0,1,a,1\n0,3,{cell},2\n1,2,a,3\n1,4,a,4\n1,{cell},a,5\n{cell},5,a,6\n"
    options = ("--encoding", "utf-8", "--header-row", "2", "--positive", "1", "--negative", "0")
    assert command.curve(table, *options, "--group", "g")["auc"]["estimate"] == 0.75
    assert command.run(table, "--encoding", "utf-8")[0] == 2
    assert "There is no column" in command.refusal(table, *options, "--score", cell[1:] + "x")
    assert "not a plain number" in command.refusal(table, *options, "--cutoff", cell)
