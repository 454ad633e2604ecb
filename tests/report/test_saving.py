from roc_core.api import sources
from roc_core.report import exports
from roc_core.report.writers import spreadsheets

TABLE = "y,s\n0,1\n0,3\n1,2\n1,4\n"


def test_an_interrupt_leaves_the_earlier_files(command, monkeypatch, tmp_path):
    def interrupted(_):
        yield b"score,rule\n"
        raise KeyboardInterrupt

    folder = tmp_path / "out"
    folder.mkdir()
    earlier = {"cut.csv": "earlier", "roc.svg": "earlier"}
    for name, text in earlier.items():
        (folder / name).write_text(text)
    monkeypatch.setattr(spreadsheets, "cutoffs_csv", interrupted)
    assert command.run(TABLE, "--figure", folder / "roc.svg", "--table", folder / "cut.csv") == (130, "", "")
    assert {path.name: path.read_text() for path in folder.iterdir()} == earlier


def test_a_replaced_file_keeps_its_link_and_its_mode(command, tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    command.text(TABLE, "--table", link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, len(real.read_text().splitlines())) == (True, 0o600, 6)


def test_a_missing_folder_is_named(command, tmp_path):
    assert f"{tmp_path}/no/cut.csv: No such file" in command.refusal(TABLE, "--table", tmp_path / "no" / "cut.csv")


def test_a_table_saved_again_while_it_is_read_is_refused(command, monkeypatch, tmp_path):
    source, read = tmp_path / "table.csv", sources.open_table
    source.write_text(TABLE)

    def read_then_save(file, reading):
        table = read(file, reading)
        source.write_text(TABLE + "1,0\n")
        return table

    monkeypatch.setattr(sources, "open_table", read_then_save)
    assert "changed while it was being read" in command.refusal(source)


def test_a_table_saved_again_while_its_rows_are_exported_is_refused(command, monkeypatch, tmp_path):
    source, every_row = tmp_path / "table.csv", exports.every_row
    source.write_text(TABLE)

    def save_then_read(analysis):
        source.write_text(TABLE + "1,0\n")
        return every_row(analysis)

    monkeypatch.setattr(exports, "every_row", save_then_read)
    assert "changed while it was being read" in command.refusal(source, "--rows", tmp_path / "rows.csv")
    assert not (tmp_path / "rows.csv").exists()
