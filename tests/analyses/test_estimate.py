"""The vague-prior model, against JAGS and against least squares, which it should nearly be."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import bfteach as bf


@pytest.fixture
def data():
    return pd.read_csv(Path(__file__).parents[1] / "reference" / "two_way_unbalanced.csv")


def test_corner_model_matches_jags(data, reference):
    # JAGS was given R's model matrix: 0/1 indicators, uncentred, with the first levels left out.
    ours = {"(Intercept)": "mu", "aa2": "a[a2]", "bb2": "b[b2]", "bb3": "b[b3]"}
    ours |= {"aa2:bb2": "a:b[a2,b2]", "aa2:bb3": "a:b[a2,b3]", "sigma": "sigma"}
    posterior = bf.estimate(
        data, "y", ["a", "b"], constraint="corner", prior_variance=1000, draws=380_000
    )
    for name, value in reference("posterior")["corner_model_jags"].items():
        draws = posterior.draws[ours[name]]
        assert (draws.mean(), draws.std()) == pytest.approx((value["mean"], value["sd"]), abs=0.05)
    assert not posterior.draws[["a[a1]", "b[b1]", "a:b[a1,b2]", "a:b[a2,b1]"]].to_numpy().any()


def test_effects_sum_to_zero_along_every_row_and_column(data):
    draws = bf.estimate(data, "y", ["a", "b"]).draws
    for pattern in (r"^a\[", r"^b\[", r"\[a1,", r"\[a2,", r",b1\]", r",b3\]"):
        np.testing.assert_allclose(draws.filter(regex=pattern).sum(axis=1), 0, atol=1e-10)


@pytest.mark.parametrize("constraint", ["sum-to-zero", "corner"])
@pytest.mark.parametrize("apart", [0, 1e3, 1e7])
def test_default_gives_the_classical_intervals_however_far_apart_the_groups(
    data, constraint, apart
):
    data["y"] += apart * (data.b == "b2")
    cells = data.groupby(["a", "b"]).y
    sd = np.sqrt((cells.var() * (cells.count() - 1)).sum() / 64)
    summary = bf.estimate(data, "y", ["a", "b"], constraint=constraint, draws=50_000).summary()
    found, error = summary.filter(like="mean of", axis=0), sd / np.sqrt(cells.count().to_numpy())
    for end, sign in (("lower", -1), ("upper", 1)):
        expected = cells.mean().to_numpy() + sign * stats.t.ppf(0.975, 64) * error
        assert (abs(found[end] - expected) < 0.06 * error).all()
    expected = sd * np.sqrt(64 / stats.chi2.median(64))
    assert summary.loc["sigma", "median"] == pytest.approx(expected, rel=0.003)


@pytest.mark.parametrize("constraint", ["sum-to-zero", "corner"])
@pytest.mark.parametrize(("scale", "shift"), [(1000, 5e4), (1e-60, 0), (1e60, 0), (1, 1e9)])
def test_default_is_the_same_in_any_units(data, constraint, scale, shift):
    plain = bf.estimate(data, "y", ["a", "b"], constraint=constraint).draws
    data["y"] = data.y * scale + shift
    moved = bf.estimate(data, "y", ["a", "b"], constraint=constraint).draws
    moved["mu"] -= shift
    np.testing.assert_allclose(moved / scale, plain, atol=1e-4)


def test_a_raw_prior_variance_drags_reaction_times(data):
    data["y"] = 10 * data.y + 2000
    assert bf.estimate(data, "y", "b").draws.mu.mean() == pytest.approx(2519, abs=2)
    assert bf.estimate(data, "y", "b", prior_variance=1000).draws.mu.mean() < 100


def test_no_level_is_special_under_sum_to_zero(data):
    turned = data.assign(b=pd.Categorical(data.b, ["b3", "b1", "b2"]))
    first, second = (
        bf.estimate(each, "y", "b", prior_variance=500, draws=100_000).draws
        for each in (data, turned)
    )
    np.testing.assert_allclose(first.mean(), second.mean()[first.columns], atol=0.03)


def test_vague_priors_feed_no_bayes_factor(study):
    answer = bf.estimate(study, "stress", "app_version").equivalence(2)
    assert answer.averaged is None
    assert "under the vague priors" in repr(answer)


def test_refusals(data):
    with pytest.raises(bf.DataError, match="no scores for 'a1, b1'"):
        bf.estimate(data[(data.a != "a1") | (data.b != "b1")], "y", ["a", "b"])
    with pytest.raises(bf.DataError, match="'sum-to-zero', 'corner'"):
        bf.estimate(data, "y", "a", constraint="treatment")
    with pytest.raises(bf.DataError, match="prior_variance is 0"):
        bf.estimate(data, "y", "a", prior_variance=0)
    with pytest.raises(bf.DataError, match="at most 500 groups"):
        bf.estimate({"y": np.arange(1200), "g": np.arange(1200) // 2}, "y", "g")


def test_draws_do_not_depend_on_how_the_linear_algebra_picks_its_signs(data, monkeypatch):
    expected, svd = bf.estimate(data, "y", ["a", "b"]).draws, np.linalg.svd

    def mirrored(matrix):
        left, stretch, right = svd(matrix)
        return -left, stretch, -right

    monkeypatch.setattr(np.linalg, "svd", mirrored)
    np.testing.assert_allclose(bf.estimate(data, "y", ["a", "b"]).draws, expected)


def test_a_prior_that_overrules_the_data_is_not_called_vague():
    penguins, study = bf.load_dataset("penguins"), bf.load_dataset("mindfulness")
    assert "not vague" in repr(bf.estimate(penguins, "body_mass_g", "species", prior_variance=1000))
    assert "not vague" not in repr(bf.estimate(study, "stress", "app_version", prior_variance=1000))
