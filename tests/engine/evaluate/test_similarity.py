import math

import numpy as np
import pytest

from engine.dataset import Dataset
from engine.evaluate import similarity
from engine.evaluate.similarity import concentrations, cosine, meta_features
from engine.simulate.published import published_network
from engine.simulate.sampling import sample


def world(alpha=20):
    return published_network("small-world", 15, 3, alpha, None, np.random.default_rng(0))


def test_concentrations_match_the_formula():
    values = sample(world(), 3000, 0).values[:6] * 2  # doubling leaves answers that nobody gave
    found = concentrations(values)
    for i, j in np.ndindex(6, 6):
        cells = np.zeros((8, 8))
        np.add.at(cells, (values[i], values[j]), 1 / 3000)
        cells = cells[:, cells.any(axis=0)]
        chance = (cells.sum(axis=1) ** 2).sum()
        assert found[i, j] == pytest.approx(((cells**2 / cells.sum(axis=0)).sum() - chance) / (1 - chance))


def test_copies_of_a_fair_coin():
    features = meta_features(Dataset(np.array([[0, 1] * 50] * 3, np.uint8), np.full(3, 2)))
    assert features.entropies == pytest.approx(math.log(2))
    assert features.concentrations == pytest.approx(1)


def test_a_second_sample_is_more_alike_than_another_kind_of_world():
    first, second = (meta_features(sample(world(), 3000, seed)) for seed in (0, 1))
    assert 1 >= cosine(first, second) > 0.99 > cosine(first, meta_features(sample(world(0.5), 3000, 0)))


def test_constant_data_resemble_only_constant_data():
    constant = meta_features(Dataset(np.zeros((3, 50), np.uint8), np.ones(3, int)))
    assert cosine(constant, constant) == 1
    assert cosine(constant, meta_features(sample(world(), 100, 0))) == 0


def test_continuous_data_are_cut_at_their_quartiles():
    features = meta_features(Dataset(np.random.default_rng(0).random((3, 400)), np.zeros(3, int)))
    assert features.entropies == pytest.approx(math.log(4))


def test_a_part_of_large_data_gives_nearly_the_same_features(monkeypatch):
    dataset = sample(world(), 8000, 0)
    whole = meta_features(dataset)
    monkeypatch.setattr(similarity, "MOST_ROWS", 3000)
    monkeypatch.setattr(similarity, "MOST_ANSWERS", 38)
    assert cosine(whole, meta_features(dataset)) > 0.98
