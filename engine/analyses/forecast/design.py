"""The sizes that a study tries, and the keys under which their results are saved."""

from itertools import product

from engine import limits
from engine.specification import Size, Specification
from engine.vocabulary import Stress, Structure
from engine.worlds.choice import anchored

FEATURES_KEY = "features"
KNOWN_PREFIX = "known/"
MORE_SAMPLES = (2, 4)  # times the rows in hand
FEWER_VARIABLES = (0.5, 0.75)


def conditioned(spec: Specification) -> bool:
    """Whether each world's figures are corrected for how its signals differ from the data's."""
    return spec.assessing and anchored(spec)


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
    spec: Specification, size: Size, structure: Structure, number: int, stress: Stress | None = None
) -> str:
    variables = f"{size.variables}of{world_variables(spec, size)}"
    return f"{stress or 'trial'}/{variables}/{size.samples}/{structure}/{number}"


def known_key(number: int) -> str:
    return f"{KNOWN_PREFIX}{number}"
