import math

import numpy as np
import pytest

import bfteach as bf
from bfteach.evidence import SCHEMES, evidence_columns, format_bf


@pytest.mark.parametrize(
    ("scheme", "value", "strength"),
    [
        ("lee-wagenmakers", 2.996, "anecdotal"),
        ("lee-wagenmakers", 3, "moderate"),
        ("lee-wagenmakers", 10, "strong"),
        ("lee-wagenmakers", 30, "very strong"),
        ("lee-wagenmakers", 100, "extreme"),
        ("kass-raftery", 2, "not worth more than a bare mention"),
        ("kass-raftery", 19, "positive"),
        ("kass-raftery", 20, "strong"),
        ("kass-raftery", 150, "very strong"),
        ("jeffreys", 3.1, "barely worth mentioning"),
        ("jeffreys", 3.2, "substantial"),
        ("jeffreys", 31, "strong"),
        ("jeffreys", 32, "very strong"),
        ("jeffreys", 100, "decisive"),
    ],
)
def test_both_directions_get_the_same_label(scheme, value, strength):
    for given, favours in [
        ({"bf10": value}, "H1"),
        ({"bf01": value}, "H0"),
        ({"bf10": 1 / value}, "H0"),
    ]:
        evidence = bf.interpret(**given, scheme=scheme)
        assert (evidence.strength, evidence.favours) == (strength, favours)


def test_borders_and_ties():
    assert bf.interpret(bf10=1 / 3).on_border
    assert not bf.interpret(bf10=3.001).on_border
    assert bf.interpret(bf10=1).label == "no evidence either way"


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (2.996, "2.996"),
        (3, "3.00"),
        (1.001, "1.001"),
        (0.3334, "0.3334"),
        (1 / 3, "0.333"),
        (0.1, "0.100"),
        (99.999, "99.999"),
        (12345.6, "12,346"),
        (9.999e7, "1.00 × 10⁸"),
        (2.5e-9, "2.50 × 10⁻⁹"),
    ],
)
def test_formatting(value, shown):
    assert format_bf(math.log(value)) == shown


def test_a_printed_value_never_contradicts_its_label():
    random = np.random.default_rng(0)
    for name, scheme in SCHEMES.items():
        near = np.log(random.choice(scheme.cuts, 200)) + random.normal(
            size=200
        ) * 10 ** random.uniform(-8, -2, 200)
        for log_bf10 in near * random.choice([-1, 1], 200):
            reread = bf.interpret(bf10=float(format_bf(log_bf10)), scheme=name)
            assert reread.label == bf.BayesFactor(log_bf10, scheme=name).label


def test_past_the_range_of_a_float():
    evidence = bf.BayesFactor(-1000 * math.log(10) - math.log(2))
    assert evidence.statement == "BF01 = 2.00 × 10¹⁰⁰⁰"
    assert (evidence.bf10, evidence.bf01, evidence.posterior_h0()) == (0, math.inf, 1)


def test_posterior_probability():
    evidence = bf.interpret(bf01=4)
    assert [evidence.posterior_h0(p) for p in (0, 0.2, 0.5, 1)] == pytest.approx([0, 0.5, 0.8, 1])


def test_columns_label_like_single_values():
    labels = evidence_columns(np.log([1 / 200, 1 / 3, 1, 2, 30]))["label"]
    assert labels.tolist() == [
        "extreme evidence for H0",
        "moderate evidence for H0",
        "no evidence either way",
        "anecdotal evidence for H1",
        "very strong evidence for H1",
    ]


def test_the_direction_cannot_be_dropped():
    with pytest.raises(TypeError):
        float(bf.interpret(bf10=2))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "either bf10"),
        ({"bf10": 2, "bf01": 2}, "just one"),
        ({"bf10": 0}, "bf10 is 0"),
        ({"bf01": math.nan}, "bf01 is nan"),
        ({"bf10": 2, "scheme": "x"}, "'kass-raftery'"),
    ],
)
def test_bad_input(given, message):
    with pytest.raises(bf.DataError, match=message):
        bf.interpret(**given)
