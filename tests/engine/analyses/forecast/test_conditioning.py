import numpy as np
import pytest

from engine.analyses.forecast.conditioning import Correction
from engine.analyses.forecast.outcomes import Outcomes
from engine.specification import Specification

SPEC = Specification(kind="assess", variables=(10,), samples=(1000,), algorithms=("pc",))
PAIR = [SPEC.metrics.index("v_precision"), SPEC.metrics.index("v_recall")]


@pytest.mark.parametrize(
    ("seen", "shifts", "expected"),
    [
        ((0.3, 0.4), (-9, 0), (0, 0)),
        ((0.3, 0.4), (0, 0), (0.3, 0.4)),
        ((0.1, 0.9), (0, 0), (0.1, 0.9)),
        ((0.1, 0.2), (0, 9), (0.1, 0.4)),
        ((np.nan, 0), (0, 0), (np.nan, 0)),
        ((0, np.nan), (0, 0), (0, np.nan)),
    ],
)
def test_a_correction_finds_no_more_directions_than_it_gets_right(seen, shifts, expected):
    values, moves = np.full((1, 1, len(SPEC.metrics)), 0.5), np.zeros((1, 1, len(SPEC.metrics)))
    values[..., PAIR], moves[..., PAIR] = seen, shifts
    correction = Correction(SPEC, moves, np.zeros((1, len(SPEC.metrics), 2)), widening=1)
    corrected = correction.applied(Outcomes(values, np.ones(1, bool)), SPEC.size)
    assert corrected.values[0, 0, PAIR] == pytest.approx(expected, nan_ok=True)
