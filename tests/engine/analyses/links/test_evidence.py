import numpy as np
import pytest
from scipy import stats

from engine.analyses.links.evidence import chance_inflation, evidence_for_links, normal_score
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
    evidence = evidence_for_links(dataset, Entropies(dataset), np.eye(3, k=1, dtype=bool))
    a, b, c = columns.values()
    given = sum(g_squared(a[b == level], c[b == level]) for level in (0, 1))
    assert evidence.alone[1] == evidence.stronger[1] == pytest.approx(normal_score(g_squared(a, c), 1))
    assert evidence.weaker[1] == pytest.approx(normal_score(given, 2))


def test_only_columns_that_are_both_clustered_have_their_evidence_discounted():
    rows = np.arange(400)
    villages = rows // 20
    inflation = chance_inflation(survey({"a": villages % 2, "b": villages % 3, "c": rows % 2}, villages))
    assert inflation[0, 1] == pytest.approx(20)
    assert inflation[0, 2] == 1
