from dataclasses import replace

import numpy as np
import pytest

from engine.analyses.links.dagitty import dagitty_text
from engine.analyses.links.shifts import shifts
from engine.dataset import Design
from tests.engine.analyses.links.running import chain, collider, learned, survey


def test_one_cause_shifts_a_share_by_the_weighted_difference_among_those_who_answered():
    data = survey({"x": [0, 0, 0, 1, 1, 1], "y": [0, 1, 1, 1, 0, 0]})
    blank = np.array([[False] * 6, [False] * 5 + [True]])
    (table,) = shifts(replace(data, design=Design(np.array([2.0, 1, 1, 3, 1, 9]), blank=blank)), [0], 1)
    assert table[1] - table[0] == pytest.approx([-0.25, 0.25])


def test_a_shift_holds_the_other_causes_fixed():
    through, direct = shifts(survey(chain()), [0, 1], 2)
    assert (through[1, 1] - through[0, 1], direct[1, 1] - direct[0, 1]) == pytest.approx((0, 0.6), abs=0.06)


def test_dagitty_gets_roles_plain_names_and_the_kind_of_graph():
    lines = dagitty_text(learned(collider(('a "b"', "A", "Y")), outcome="A", resamples=0), ["Y"]).splitlines()
    assert lines[:4] == ["dag {", '"a_b"', '"A" [outcome]', '"Y" [exposure]']
    assert sorted(lines[4:]) == ['"Y" -> "A"', '"a_b" -> "A"', "}"]
    undirected = dagitty_text(learned(chain(), resamples=0), [])
    assert undirected.startswith("pdag {") and '"A" -- "B"' in undirected
