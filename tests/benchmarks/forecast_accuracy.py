"""Forecasts beside what the learners really recover, on every BIF network in a folder.

python -m tests.benchmarks.forecast_accuracy NETWORKS OUT [--trials N] [--workers N]

The studies are kept in OUT, and a second run carries on with them.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from engine.specification import Size, Specification, Worlds
from engine.study.gather import findings
from engine.study.intake import specify_network
from engine.study.runner import run
from engine.study.store import Study
from engine.vocabulary import METRICS

SMALL, LARGE = 1000, 5000
SHARES = [metric for metric in METRICS if metric != "shd"]
STRUCTURAL = SHARES[:4]


def forecast_of(spec, dataset, path, workers):
    with Study.open(path) if path.exists() else Study.create(path, spec) as study:
        if not study.complete:
            run(study, dataset, workers)
        return findings(study).forecast


def comparisons(path, out, trials, workers):
    """(kind of forecast, its figures, what was really recovered from fresh samples of that size)."""

    def forecast(name, spec, dataset=None):
        return forecast_of(spec, dataset, out / f"{path.stem}-{name}.cdsheet", workers)

    common = {"stress": False, "trials": trials}
    spec, dataset = specify_network(path, LARGE, what_if=False, **common)
    large = forecast("large", spec, dataset)
    variables, worlds = dataset.variables, Worlds(levels=dataset.levels.mean())
    spec, dataset = specify_network(path, SMALL, samples=(LARGE,), variables=(2,), **common)
    small = forecast("small", spec, dataset)
    yield "5,000 rows from 1,000", small.figures[Size(variables, LARGE)], large.actual
    grid = {"kind": "plan", "variables": (variables,), "samples": (SMALL, LARGE), "stress": False}
    planned = forecast("planned", Specification(worlds=worlds, trials=trials, **grid))
    published = Specification(worlds=worlds.changed(kind="published"), trials=4, **grid)
    published = forecast("published", published)
    for rows, checked in ((SMALL, small), (LARGE, large)):
        size = Size(variables, rows)
        yield "With the dataset", checked.figures[size], checked.actual
        yield "Planning, no data", planned.figures[size], checked.actual
        yield "Published worlds", published.figures[size], checked.actual


def measure(folder, out, trials, workers):
    rows = []
    for path in sorted(folder.glob("*.bif")):
        for kind, said, actual in comparisons(path, out, trials, workers):
            for algorithm, figures in actual.items():
                for metric in SHARES:
                    figure, real = said[algorithm][metric], figures[metric].values
                    if real.size and not (kind == "Published worlds" and metric not in STRUCTURAL):
                        inside = (figure.low - 0.01 <= real) & (real <= figure.high + 0.01)
                        miss = np.nan_to_num(figure.median - real, nan=1.0)
                        scores = (np.abs(miss).mean(), miss.mean(), inside.mean(), figure.high - figure.low)
                        rows.append((path.stem, kind, algorithm, metric, *scores))
    columns = ["network", "forecast", "learner", "metric", "error", "bias", "inside", "width"]
    return pd.DataFrame(rows, columns=columns)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    table = measure(options.folder, options.out, options.trials, options.workers)
    table["figures"] = np.where(table["metric"].isin(STRUCTURAL), "links and directions", table["metric"])
    own = table.query("forecast == 'With the dataset' and figures == 'links and directions'")
    for part, by in ((table, ["figures", "forecast"]), (own, "metric"), (own, "learner"), (own, "network")):
        print(part.groupby(by).mean(numeric_only=True).round(3).to_string(), end="\n\n")
