import numpy as np
import pytest
from scipy import stats

from engine.analyses.links.evidence import Evidence, evidence_for_links, normal_score
from engine.learn.kernel.entropy import Entropies
from tests.engine.analyses.links.running import chain, survey


def g_squared(a, b):
    table = stats.contingency.crosstab(a, b).count
    return stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic


@pytest.mark.parametrize("freedom", [1, 4, 60])
def test_scores_are_near_the_exact_ones(freedom):
    assert normal_score(stats.chi2.isf(stats.norm.sf(2), freedom), freedom) == pytest.approx(2, abs=0.04)


def test_the_ends_of_a_chain_are_tested_alone_and_given_the_middle():
    columns = chain()
    dataset = survey(columns)
    evidence = evidence_for_links(Entropies(dataset), np.eye(3, k=1, dtype=bool))
    a, b, c = columns.values()
    given = sum(g_squared(a[b == level], c[b == level]) for level in (0, 1))
    assert evidence.alone[1] == evidence.stronger[1] == pytest.approx(normal_score(g_squared(a, c), 1))
    assert evidence.weaker[1] == pytest.approx(normal_score(given, 2))


def test_only_columns_that_are_both_clustered_have_their_evidence_discounted():
    rows = np.arange(400)
    villages = rows // 20
    dataset = survey({"a": villages % 2, "b": villages % 3, "c": rows % 2}, villages)
    assert evidence_for_links(Entropies(dataset), np.zeros((3, 3), bool)).inflation == pytest.approx(
        [20, 1, 1]
    )


@pytest.mark.parametrize("additive", [False, True])
def test_a_copy_can_stand_in_for_a_cause(additive):
    rng = np.random.default_rng(0)
    cause, other = rng.integers(2, size=(2, 2000))
    effect = 1 * (rng.random(2000) < 0.1 + 0.4 * cause + 0.4 * other)
    dataset = survey({"cause": cause, "copy": cause, "other": other, "effect": effect})
    dag = np.zeros((4, 4), bool)
    dag[[0, 0, 2], [1, 3, 3]] = True
    evidence = evidence_for_links(Entropies(dataset), dag, additive)
    copies, cause_effect, other_effect = 0, 2, 5
    assert np.flatnonzero(evidence.copied > 1).tolist() == [copies]
    assert evidence.more_fixed[copies] > 5 > 1 > evidence.more_fixed[cause_effect]
    assert evidence.stand_in[cause_effect] > 5
    assert evidence.stand_in[other_effect] < 0.05


def test_what_a_stand_in_leaves_of_a_link_is_the_test_given_it():
    columns = chain()
    a, b, c = columns.values()
    dag = np.zeros((3, 3), bool)
    dag[1, 2] = True
    left = sum(g_squared(b[a == level], c[a == level]) for level in (0, 1)) / g_squared(b, c)
    assert evidence_for_links(Entropies(survey(columns)), dag).stand_in[2] == pytest.approx(-np.log(left))


def test_evidence_saved_before_copies_were_looked_for_has_none():
    evidence = Evidence.from_saved(dict.fromkeys(Evidence._fields[:6], (1.0, 2.0, 3.0)))
    assert evidence.stand_in.tolist() == evidence.copied.tolist() == [0, 0, 0]
