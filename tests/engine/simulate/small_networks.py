"""Small networks, and their distributions by listing every respondent there could be."""

import itertools

import numpy as np

from engine.simulate.network import Network


def small_network(seed, variables=6, density=0.5, zeros=0.25):
    """Variables and parents in no order, one to three answers each, and some impossible answers."""
    rng = np.random.default_rng(seed)
    levels, order = rng.choice([1, 2, 3], variables, p=[0.1, 0.5, 0.4]), rng.permutation(variables)
    parents, tables = [()] * variables, []
    for place, child in enumerate(order):
        parents[child] = tuple(rng.permutation(order[:place][rng.random(place) < density]))
    for child, own in enumerate(parents):
        table = rng.random((int(levels[list(own)].prod()), levels[child]))
        table[(rng.random(table.shape) < zeros) & (table < table.max(axis=1, keepdims=True))] = 0
        tables.append(table / table.sum(axis=1, keepdims=True))
    return Network.from_tables(parents, tables)


def joint(network, do=None):
    """The probability of every combination of answers, under an intervention (variable, level)."""
    levels = network.levels.tolist()
    tables = [
        network.full_table(v).reshape([levels[u] for u in (*own, v)]) for v, own in enumerate(network.parents)
    ]
    result = np.ones(levels)
    for answers in itertools.product(*map(range, levels)):
        for variable, own in enumerate(network.parents):
            if do and variable == do[0]:
                result[answers] *= answers[variable] == do[1]
            else:
                result[answers] *= tables[variable][tuple(answers[v] for v in (*own, variable))]
    return result


def margin(probabilities, variable):
    return np.moveaxis(probabilities, variable, 0).reshape(probabilities.shape[variable], -1).sum(axis=1)


def confounded():
    """Z -> X, Z -> Y, X -> Y, with P(Y = 1 | X, Z) = 0.1 + 0.2 X + 0.4 Z."""
    outcome = [[1 - p, p] for p in (0.1, 0.5, 0.3, 0.7)]
    return Network.from_tables([(), (0,), (1, 0)], [[[0.5, 0.5]], [[0.8, 0.2], [0.2, 0.8]], outcome])


def graph(variables, *arrows):
    marks = np.zeros((variables, variables), bool)
    for source, target in arrows:
        marks[source, target] = True
    return marks
