import json
from pathlib import Path

import pytest

from bfteach import cli

LESSONS = Path(__file__).parents[1] / "lessons"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_lessons_are_copied_and_a_students_work_is_kept(capsys):
    assert cli.main(["lessons", "--no-launch"]) == 0
    folder = Path("bfteach-lessons")
    assert {it.name for it in folder.glob("*.ipynb")} == {it.name for it in LESSONS.glob("*.ipynb")}
    (folder / "00-start-here.ipynb").write_text("my work")
    (folder / "practice.ipynb").unlink()
    assert cli.main(["lessons", "--no-launch"]) == 0
    assert (folder / "00-start-here.ipynb").read_text() == "my work"
    assert (folder / "practice.ipynb").read_bytes() == (LESSONS / "practice.ipynb").read_bytes()
    assert "Copied: 1." in capsys.readouterr().out


def test_without_jupyterlab_it_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    assert cli.main(["lessons", "mine"]) == 1
    assert "-m pip install jupyterlab" in capsys.readouterr().err
    assert Path("mine/00-start-here.ipynb").is_file()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lessons", "notes.txt"], "notes.txt is a file"),
        (["lessons", "notes.txt/inside"], "Cannot use notes.txt"),
        (["assign", "class.csv", "out"], "There is no file called class.csv"),
        (["assign", "notes.txt", "out", "--name-column", "Nom"], "the headings 'Nom'"),
    ],
)
def test_trouble_is_one_plain_message(words, message, capsys):
    Path("notes.txt").write_text("mine")
    assert cli.main(words) == 1
    assert message in capsys.readouterr().err
    assert [(it.name, it.read_text()) for it in Path().iterdir()] == [("notes.txt", "mine")]


def test_no_command_lists_them(capsys):
    assert cli.main([]) == 0
    assert {"lessons", "assign", "export"} < set(capsys.readouterr().out.split())


def test_the_gallery_shows_every_widget():
    import bfteach as bf
    from bfteach.widgets.base import Explorer

    cells = json.loads((LESSONS / "gallery.ipynb").read_bytes())["cells"]
    code = "".join(line for it in cells if it["cell_type"] == "code" for line in it["source"])
    classes = {name: it for name in bf.__all__ if isinstance(it := getattr(bf, name), type)}
    widgets = [name for name, it in classes.items() if issubclass(it, Explorer)]
    assert len(widgets) >= 10 and [name for name in widgets if f"bf.{name}(" not in code] == []
