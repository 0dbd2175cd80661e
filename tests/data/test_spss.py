import io
import sys

import pandas as pd
import pytest

import bfteach as bf

pyreadstat = pytest.importorskip("pyreadstat")


@pytest.fixture
def sav(tmp_path):
    ratings = [1, 2, 2, 3, 3, 1]
    columns = {"reward": [1, 1, 2, 2, 2, 9], "score": [12.5, 14, 15, 999, 18, 11]}
    pyreadstat.write_sav(
        pd.DataFrame(columns | {"agree": ratings, "mood": ratings}),
        tmp_path / "study.sav",
        variable_value_labels={
            "reward": {1: "None", 2: "Large", 3: "Unused", 9: "Refused"},
            "score": {999: "Absent"},
            "agree": {1: "No", 2: "Maybe", 3: "Yes"},
            "mood": {1: "Low", 3: "High"},
        },
        missing_ranges={"reward": [9], "score": [{"lo": 900, "hi": 999}]},
    )
    return tmp_path / "study.sav"


def test_value_labels_and_declared_missing_values(sav):
    data = bf.read_data(io.BytesIO(sav.read_bytes()))
    cells = bf.anova(data, "score", "reward").cells
    assert cells.levels == (("None", "Large"),)
    assert (cells.means.tolist(), cells.n_missing) == ([13.25, 16.5], 2)
    assert data.index.tolist() == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("rating", ["agree", "mood"])
def test_a_labelled_rating_can_be_the_outcome(sav, rating):
    result = bf.anova(bf.read_data(sav), rating, "reward")
    assert result.cells.means == pytest.approx([1.5, 8 / 3])
    assert ("1 for 'No', 2 for 'Maybe' and 3 for 'Yes'" in " ".join(result.notes)) == (
        rating == "agree"
    )


def test_a_damaged_file(sav):
    with pytest.raises(bf.DataError, match="SPSS file could not be read"):
        bf.read_data(io.BytesIO(sav.read_bytes()[:200]))


def test_without_the_extra_it_says_what_to_install(sav, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    with pytest.raises(bf.DataError, match="pip install pyreadstat"):
        bf.read_data(sav)
