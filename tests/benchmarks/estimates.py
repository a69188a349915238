"""The estimated run time beside the time taken: python -m tests.benchmarks.estimates [NAME ...]

Each study runs on one worker and is timed by its CPU, so other programs do not disturb the figure.
The time left that was shown is compared too, from a tenth of the run until its last seconds.
"""

import os
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil

from engine.specification import Specification, Worlds
from engine.study.running import duration
from engine.study.running.duration import estimate_seconds
from engine.study.running.first_use import prepare
from engine.study.running.runner import run
from engine.study.storage.store import Study
from engine.survey.example import EXAMPLE, OUTCOME
from engine.survey.guessing.proposals import propose
from engine.survey.opening import read_survey
from tests.engine.study.asked import specify

LAST_SECONDS = 7  # which the wizard calls "about 10"


def plan(variables, samples, **settings):
    return Specification(kind="plan", variables=variables, samples=samples, **settings), None


def example(effort):
    survey = read_survey(EXAMPLE)
    return specify("assess", survey, propose(survey, OUTCOME), effort=effort)


def dhs(kind, outcome=None, **settings):
    survey = read_survey(
        Path(os.environ["CAUSAL_DATASHEET_REFERENCE_DATA"], "surveys", "dhs_model_women.dta")
    )
    return specify(kind, survey, propose(survey, outcome), **settings)


def cpu_seconds():
    return sum(os.times()[:4]) + sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children())


def compare(name, folder):
    spec, dataset = STUDIES[name]()
    first, start, shown = estimate_seconds(spec, workers=1), cpu_seconds(), []
    with Study.create(Path(folder, f"{name}.cdsheet"), spec) as study:
        run(study, dataset, 1, lambda progress: shown.append((cpu_seconds() - start, progress.seconds_left)))
    taken = cpu_seconds() - start
    moments = np.linspace(taken / 10, max(taken - LAST_SECONDS, taken / 10))
    ratios = np.interp(moments, *zip(*shown, strict=True)) / (taken - moments)
    later = f"{ratios.min():.2f} to {ratios.max():.2f}, within half {np.mean(abs(ratios - 1) <= 0.5):.0%}"
    print(f"{name:17} estimated {first:4.0f} s, took {taken:4.0f} s: {first / taken:.2f}, then {later}")


STUDIES = {
    "quick-plan": lambda: plan((30, 60), (5000, 10_000, 15_000), effort="quick"),
    "quick-example": lambda: example("quick"),
    "standard-example": lambda: example("standard"),
    "standard-plan": lambda: plan((25,), (1000, 2000, 4000, 8000, 16_000), worlds=Worlds(prevalence=0.3)),
    "dhs-pc": lambda: dhs("learn", algorithms=("pc",), resamples=50),
    "dhs-assess": lambda: dhs("assess", "v157"),
    "published": lambda: plan((30, 60), (5000, 15_000), trials=2, worlds=Worlds(kind="published")),
    "wide": lambda: plan((200,), (10_000,), trials=1, stress=False),
    "long": lambda: plan((40,), (200_000,), trials=1, stress=False),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["CAUSAL_DATASHEET_HOME"] = temporary
        prepare()
        duration.time = SimpleNamespace(monotonic=cpu_seconds)
        for name in sys.argv[1:] or STUDIES:
            compare(name, temporary)
