"""The names of learners, structures and metrics, each with the words that people see."""

from typing import Literal, NamedTuple

Algorithm = Literal["pc", "ges", "order-bic", "order-qnml"]
ALGORITHMS: dict[Algorithm, str] = {
    "pc": "PC",
    "ges": "GES",
    "order-bic": "OrderMCMC (BIC)",
    "order-qnml": "OrderMCMC (qNML)",
}

Structure = Literal["forest-fire", "barabasi-albert", "ic-dag", "small-world", "waxman", "random"]
STRUCTURES: dict[Structure, str] = {
    "forest-fire": "Forest fire",
    "barabasi-albert": "Barabási–Albert",
    "ic-dag": "IC-DAG",
    "small-world": "Small world",
    "waxman": "Waxman",
    "random": "Uniform random",
}
PUBLISHED_STRUCTURES: tuple[Structure, ...] = tuple(s for s in STRUCTURES if s != "random")


class MetricWords(NamedTuple):
    plain: str
    technical: str
    higher_is_better: bool = True


Metric = Literal[
    "skeleton_precision", "skeleton_recall", "v_precision", "v_recall", "pcor", "wrong_effects", "shd"
]
METRICS: dict[Metric, MetricWords] = {
    "skeleton_precision": MetricWords("Links that are real", "skeleton precision"),
    "skeleton_recall": MetricWords("Links found", "skeleton recall"),
    "v_precision": MetricWords("Directions that are right", "v-structure precision"),
    "v_recall": MetricWords("Directions found", "v-structure recall"),
    "pcor": MetricWords("Effects found", "PCOR"),
    "wrong_effects": MetricWords("Claimed effects that are wrong", "false effect share", False),
    "shd": MetricWords("Mistakes in the network", "structural Hamming distance", False),
}
EFFECT_METRICS: tuple[Metric, ...] = ("pcor", "wrong_effects")  # defined for categories only

Stress = Literal["hidden-causes", "missing-mcar", "missing-mar", "missing-mnar"]
STRESSES: dict[Stress, str] = {
    "hidden-causes": "Hidden common causes",
    "missing-mcar": "Answers missing completely at random",
    "missing-mar": "Answers missing depending on other answers",
    "missing-mnar": "Answers missing depending on themselves",
}

Resampling = Literal["bootstrap", "jackknife"]
