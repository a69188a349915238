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
