"""Every learner, declared once. Importing this loads no compiled code."""

from importlib import import_module

from engine.learn.learners.declaration import Learner

Algorithm = str  # a learner's name, as it is typed and saved

# In the order in which they are shown. Each module has a LEARNER.
_MODULES = ("pc", "ges", "order_bic", "order_qnml", "order_additive")

LEARNERS: dict[Algorithm, Learner] = {
    learner.name: learner for learner in (import_module(f"{__name__}.{name}").LEARNER for name in _MODULES)
}


def suited_to(continuous: bool) -> tuple[Algorithm, ...]:
    return tuple(name for name, learner in LEARNERS.items() if learner.continuous or not continuous)
