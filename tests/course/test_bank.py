import pytest

import bfteach as bf
from bfteach.course import ask, bank

TOML = """
[weak]
predict = true
prompt = "Weak?"
answer = "B"
[weak.options]
"Yes" = "The middle is 1."
"No" = "Turn it round."

[turn]
prompt = "BF01?"
answer = 5.747
mistakes = { "0.826" = "That is 1 − BF10." }
"""


@pytest.fixture(autouse=True)
def small_bank(tmp_path, monkeypatch):
    (tmp_path / "03.toml").write_text(TOML, "utf-8")
    monkeypatch.setattr(bank, "_FOLDER", tmp_path)


def test_a_table_is_a_questions_arguments():
    question = ask("03.turn")
    question.answer("0.83")
    assert question.result.feedback == "That is 1 − BF10."
    assert ask("03.turn").result is None


def test_several_questions_share_a_cell_and_its_still_copy():
    widget = bf.EvidenceDecoder()
    both = ask("03.weak", widget, "03.turn")
    assert [question.widget for question in both.children] == [widget, None]
    bundle = both._repr_mimebundle_()
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == both.model_id
    assert "Weak?" in bundle["text/html"] and "BF01?" in bundle["text/html"]
    assert "Turn it round" not in str(bundle) + repr(both)


@pytest.mark.parametrize(
    ("name", "message"),
    [("weak", "'03.weak'"), ("04.weak", "one of '03'"), ("03.week", "one of 'weak', 'turn'")],
)
def test_a_wrong_name_lists_the_right_ones(name, message):
    with pytest.raises(bf.DataError, match=message):
        ask(name)
