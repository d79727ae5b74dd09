"""The benchmarks' own logic. Nothing here is timed."""

import pytest

from benchmarks import Figure, Sample
from run import check_outputs, describe
from runtimes import RunFailedError


def test_a_run_with_another_output_cannot_count() -> None:
    right, wrong = Sample({}, 125), Sample({}, 0)
    check_outputs({"browsersim": [right, right], "Chromium": [right, right]})
    with pytest.raises(RunFailedError, match="Chromium 125, browsersim 0"):
        check_outputs({"browsersim": [right, wrong], "Chromium": [right, right]})


def test_a_figure_is_a_median_with_its_range() -> None:
    assert describe([12, 90, 10], Figure.TIME) == "12.0 ms (10.0–90.0)"
    assert describe([0.002, 0.003], Figure.TIME) == "2.50 µs (2.00–3.00)"
