"""The sizes that a study tries, and the keys under which their results are saved."""

from itertools import product
from typing import Final, Literal, NamedTuple

from engine.evaluate.metrics import METRICS
from engine.learn.learners import LEARNERS, Algorithm
from engine.specification import Size, Specification
from engine.support import limits
from engine.support.structures import STRESSES, Stress, Structure
from engine.support.tasks import Result, Results
from engine.worlds.choice import WorldKey, anchored

FEATURES_KEY = "features"
COMPARISONS_KEY = "comparisons"
TRIAL_PREFIX, INFORMATION_PREFIX, KNOWN_PREFIX = "trial/", "information/", "known/"
MORE_SAMPLES = (2, 4)  # times the rows in hand
FEWER_VARIABLES = (0.5, 0.75)
COMPARED_WORLDS = 4  # of each structure type, for margins that only say how others would change
PUBLISHED_ROWS = 3000  # compared in a published world, whose margins are an aside to the paper's figures
INFORMATION_ROWS = 4000
RESAMPLES = 19  # with the search of all the rows, they place a link's share to about a tenth

REORDERED: Final = "reordered"  # the same world, were three tiers of time order known
Variant = Stress | Literal["reordered"]


class Focus(NamedTuple):
    """What a plan's later worlds are spent on."""

    learners: tuple[Algorithm, ...]
    compared: frozenset[Size]  # at which the estimator of effects is run
    reached: bool = True  # every recommended size is among those tried so far


def anchor(spec: Specification) -> Size | None:
    """The size of the data or the pilot, at which worlds are compared with it so as to be corrected."""
    if not (spec.profile and anchored(spec)):
        return None
    return Size(len(spec.profile.names), spec.profile.rows) if spec.planning else spec.size


def simulated_sizes(spec: Specification) -> list[Size]:
    """Those that are reported, and a pilot's."""
    reported, pilot = sizes(spec), anchor(spec)
    return reported if pilot is None or pilot in reported else [pilot, *reported]


def reordered(spec: Specification) -> bool:
    """Whether to try what a fuller time order would give, since the team's sorts few of the variables."""
    if not spec.what_if or spec.worlds.kind != "realistic":
        return False
    if spec.time_order is not None:
        return spec.time_order != "tiers"
    tiers = [len(tier) for tier in spec.knowledge.tiers if tier]
    return len(tiers) <= 3 or max(tiers) > sum(tiers) * 0.6 or sum(tiers) < spec.size.variables * 0.6


def compares_data(spec: Specification) -> bool:
    """Whether margins are the data's own, so that the worlds need only say how they would change."""
    return spec.profile is not None and spec.profile.outcome is not None


def shares_networks(spec: Specification) -> bool:
    """Whether the study's own resamples are enough to guide the data's margins."""
    return spec.assessing and spec.resamples >= RESAMPLES


def comparisons_key(spec: Specification) -> str:
    return (
        f"{COMPARISONS_KEY}/{spec.resampling}-{spec.resamples}" if shares_networks(spec) else COMPARISONS_KEY
    )


def own_comparisons(spec: Specification, results: Results) -> Result | None:
    """Release 0.2.0 saved them under the plain key, whatever the resamples."""
    return results.get(comparisons_key(spec), results.get(COMPARISONS_KEY))


def is_sparing(spec: Specification) -> bool:
    """Whether later worlds may leave out what matters less. A set number of trials runs it all."""
    return not spec.trials and spec.effort != "quick"


def by_network(spec: Specification) -> bool:
    return any(METRICS[metric].judges_learner for metric in spec.thresholds)


def drops_learners(spec: Specification, chosen: Algorithm | None) -> bool:
    """Not those that the user named, nor where a goal is about the network and so any may decide the size."""
    return spec.algorithms == tuple(LEARNERS) and (chosen is not None or not by_network(spec))


def rungs(spec: Specification, chosen: Algorithm | None) -> list[list[Size]]:
    """The sizes at which a plan tries every learner in turn, until it reaches the one that it needs."""
    lowest = (len(spec.samples) - 1) // 2 if drops_learners(spec, chosen) else len(spec.samples) - 1
    return [
        [size for size in simulated_sizes(spec) if size.samples <= most or size == anchor(spec)]
        for most in spec.samples[lowest:]
    ]


def variants(spec: Specification, number: int = 0, focus: Focus | None = None) -> list[Variant]:
    """Of the worlds with this number. A plan with a `focus` tries a fuller time order in only its first."""
    found: list[Variant] = (
        [REORDERED] if reordered(spec) and not (focus and number >= COMPARED_WORLDS) else []
    )
    return found + [stress for stress in STRESSES if stressed(spec)]


def is_compared(spec: Specification, key: WorldKey, samples: int) -> bool:
    """Whether the estimator is run in this world."""
    if spec.worlds.kind == "published" and any(PUBLISHED_ROWS <= fewer < samples for fewer in spec.samples):
        return compares_data(spec)  # a smaller size compares the very same rows
    return key.number < COMPARED_WORLDS or not (spec.assessing and compares_data(spec))


def varied_learners(spec: Specification, chosen: Algorithm | None) -> tuple[Algorithm, ...]:
    """For stresses and what-if sizes: the one `chosen` from the data, unless the user named some."""
    return (chosen,) if chosen and spec.algorithms == tuple(LEARNERS) else spec.learners


def learners_at(spec: Specification, size: Size, chosen: Algorithm | None) -> tuple[Algorithm, ...]:
    return spec.learners if spec.planning or size == spec.size else varied_learners(spec, chosen)


def stressed(spec: Specification) -> bool:
    return spec.stress and spec.worlds.kind == "realistic"


def sizes(spec: Specification) -> list[Size]:
    if spec.planning:
        return [Size(*pair) for pair in product(spec.variables, spec.samples)]
    variables, samples = spec.size
    if not spec.what_if:
        return [spec.size]
    most = min(limits.MAX_ROWS, limits.MAX_CELLS // variables)
    more = spec.samples[1:] or [min(times * samples, most) for times in MORE_SAMPLES]
    fewer = spec.variables[:-1] or [max(2, round(share * variables)) for share in FEWER_VARIABLES]
    return sorted({spec.size, *(Size(variables, n) for n in more), *(Size(p, samples) for p in fewer)})


def world_variables(spec: Specification, size: Size) -> int:
    """Realistic worlds lose columns but stay whole behind them; published ones are made smaller."""
    return spec.size.variables if spec.assessing and spec.worlds.kind == "realistic" else size.variables


def trial_key(
    spec: Specification, size: Size, structure: Structure, number: int, variant: str | None = None
) -> str:
    variables = f"{size.variables}of{world_variables(spec, size)}"
    return f"{variant or 'trial'}/{variables}/{size.samples}/{structure}/{number}"


def trial_places(results: Results) -> dict[str, tuple[str, int]]:
    """For the key of each plain trial: the part of it that says the size, and the world's number."""
    parts = {key: key.rsplit("/", 2) for key in results if key.startswith(TRIAL_PREFIX)}
    return {key: (size, int(number)) for key, (size, _, number) in parts.items()}


def trial_numbers(results: Results) -> list[int]:
    return sorted({number for _, number in trial_places(results).values()})


def information_key(variables: int, number: int | str = "") -> str:
    return f"{INFORMATION_PREFIX}{variables}/{number}"


def known_key(number: int) -> str:
    return f"{KNOWN_PREFIX}{number}"
