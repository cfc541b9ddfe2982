"""Numbers in words never claim more or less than they are."""

import math

import numpy as np
import pytest
from nashlab.analysis.describe.statistic import Estimate, Statistic
from nashlab.analysis.wording import number, p_value, percent

SHARE = Statistic("the share", "", benchmark=1 / 3, is_share=True)
AMOUNT = Statistic("the payoff", "")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (number(-1234.5678), "−1,235"),
        (number(0.012345), "0.0123"),
        (number(math.nan), "–"),
        (percent(1 / 201), "0.5%"),
        (percent(0.998), "99.8%"),
        (percent(-0.001), "0%"),
        (p_value(0.0004), "p < 0.001"),
        (p_value(2 / 70), "p = 0.029"),
    ],
)
def test_numbers_are_rounded_for_reading(written, expected):
    assert written == expected


def test_two_different_values_are_not_written_alike():
    assert AMOUNT.write_apart(7.062, 7.058) == ("7.062", "7.058")
    assert SHARE.write_apart(0.501, 0.499) == ("50.1%", "49.9%")
    assert SHARE.write_apart(0.5, 0.5) == ("50%", "50%")


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0.329, 0.33, 0.331], "33.0% ± 0.2%, below Nash’s 33.3%"),
        ([0.2, 0.3, 0.4], "30% ± 25%, not clearly different from Nash’s 33%"),
        ([0, 0, 0.9], "30% (0% to 100%), not clearly different from Nash’s 33%"),
        ([0.9, 0.91, math.nan], "90%, against Nash’s 33%"),
    ],
)
def test_an_estimate_takes_a_side_only_where_its_interval_does(values, expected):
    written = Estimate.of(SHARE, np.array(values)).against("Nash’s")

    assert written.replace("\N{NO-BREAK SPACE}", " ") == expected
