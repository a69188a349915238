"""Every metric, in the order of the tables. Importing this loads no kernel."""

from importlib import import_module

from engine.evaluate.metrics.declaration import (
    COUNT,
    DIFFERENCE,
    SHARE,
    Metric,
    MetricDeclaration,
    Scale,
    Topic,
)

__all__ = ["COUNT", "DIFFERENCE", "METRICS", "SHARE", "Metric", "MetricDeclaration", "Scale", "Topic"]

_MODULES = ("links", "directions", "odds_ratios", "mistakes", "power")

METRICS: dict[Metric, MetricDeclaration] = {
    metric.name: metric for module in _MODULES for metric in import_module(f"{__name__}.{module}").DECLARED
}
