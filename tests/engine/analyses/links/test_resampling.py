import numpy as np
import pytest

from engine.analyses.links.resampling import resampled_rows
from engine.dataset import Dataset, Design


def rows_of(method, rows=200, clusters=None, seed=0):
    dataset = Dataset(np.zeros((1, rows), np.uint8), np.array([2]), design=Design(clusters=clusters))
    return resampled_rows(dataset, method, np.random.default_rng(seed))


def test_the_bootstrap_draws_as_many_rows_with_replacement():
    drawn = rows_of("bootstrap", 20_000)
    assert len(drawn) == 20_000
    assert len(set(drawn)) / 20_000 == pytest.approx(1 - 1 / np.e, abs=0.01)


def test_the_jackknife_keeps_nine_rows_in_ten():
    drawn = rows_of("jackknife")
    assert len(drawn) == len(set(drawn)) == 180


@pytest.mark.parametrize(("method", "clusters_drawn"), [("bootstrap", 20), ("jackknife", 18)])
def test_clusters_are_taken_whole(method, clusters_drawn):
    clusters = np.random.default_rng(5).integers(20, size=200)
    times = np.bincount(rows_of(method, clusters=clusters), minlength=200)
    each = [set(times[clusters == cluster]) for cluster in range(20)]
    assert all(len(counts) == 1 for counts in each)
    assert sum(counts.pop() for counts in each) == clusters_drawn


@pytest.mark.parametrize("method", ["bootstrap", "jackknife"])
def test_rows_are_drawn_when_there_are_too_few_clusters(method):
    assert np.array_equal(rows_of(method, clusters=np.arange(200) % 9), rows_of(method))


def bootstrap_totals(design, values, resamples=1500):
    dataset = Dataset(np.zeros((1, len(values)), np.uint8), np.array([2]), design=design)
    rng = np.random.default_rng(0)
    return np.array([values[resampled_rows(dataset, "bootstrap", rng)].sum() for _ in range(resamples)])


@pytest.mark.parametrize(("present", "whole"), [(2, 2), (3, 3), (8, 8), (2, 5)])
def test_the_bootstrap_has_the_variance_of_the_design(present, whole):
    """Where `whole` is larger, the rows are a subpopulation that some clusters lack."""
    rng = np.random.default_rng(1)
    clusters = np.arange(6 * present).repeat(3)
    strata = clusters % 6
    values = 2.0 * strata + rng.normal(size=6 * present)[clusters]
    totals = np.pad(np.bincount(clusters, values).reshape(present, 6), ((0, whole - present), (0, 0)))
    by_formula = whole * totals.var(axis=0, ddof=1).sum()
    drawn = bootstrap_totals(Design(strata=strata, clusters=clusters, units=np.full(6, whole)), values)
    assert drawn.mean() == pytest.approx(values.sum(), abs=0.1 * by_formula**0.5)
    assert drawn.var() == pytest.approx(by_formula, rel=0.2)


def test_a_stratum_with_one_cluster_still_varies():
    clusters = np.arange(11)
    drawn = bootstrap_totals(Design(strata=clusters // 2, clusters=clusters), 1.0 * (clusters == 10), 200)
    assert set(drawn) == {0, 2}
