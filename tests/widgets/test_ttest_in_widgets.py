"""The widgets that take any test's result, given a t-test's."""

import pytest

import bfteach as bf


def informed(loc=0.35, scale=0.102):
    prior = bf.StudentT(loc=loc, scale=scale, df=3)
    return bf.ttest_from_stats(2.1, 30, 30, alternative="greater", prior=prior)


def test_the_decoder_keeps_the_value_and_the_hypotheses():
    widget = bf.EvidenceDecoder(informed())
    assert widget.log_bf10 == pytest.approx(1.8161947645897552)
    assert "the effect δ is above 0" in widget.text


def test_sensitivity_moves_an_informed_priors_location_and_scale():
    widget = bf.PriorSensitivity(informed())
    assert widget.result == informed()
    widget.location, widget.r = -0.5, 0.3
    assert widget.result == informed(-0.5, 0.3)
    assert informed(-0.5, 0.3).evidence.statement in widget.text


@pytest.mark.parametrize("paired", [False, True])
def test_napkin_math_walks_through_a_ttest(paired):
    sleep = bf.load_dataset("sleep")
    widget = bf.NapkinMath(bf.ttest(sleep.drug_2, sleep.drug_1, paired=paired), mode="all")
    assert ("within each pair" in widget.text) == paired
    assert ("pools their two SDs" in widget.text) != paired
    assert "Savage–Dickey" in widget.text
