"""The estimated run time beside the time taken: python -m tests.benchmarks.estimates [NAME ...]

Each study runs on one worker and is timed by its CPU, so other programs do not disturb the figure.
"""

import os
import sys
import tempfile
from pathlib import Path

from engine.specification import Specification, Worlds
from engine.study.estimate import estimate_seconds
from engine.study.first_use import prepare
from engine.study.intake import specify
from engine.study.runner import run
from engine.study.store import Study
from engine.survey.example import EXAMPLE, OUTCOME
from engine.survey.preparing.proposals import propose
from engine.survey.reading.files import read_survey


def plan(variables, samples, **settings):
    return Specification(kind="plan", variables=variables, samples=samples, **settings), None


def example(effort):
    survey = read_survey(EXAMPLE)
    return specify("assess", survey, propose(survey, OUTCOME), effort=effort)


STUDIES = {
    "quick-plan": lambda: plan((30, 60), (5000, 10_000, 15_000), effort="quick"),
    "quick-example": lambda: example("quick"),
    "standard-example": lambda: example("standard"),
    "published": lambda: plan((30, 60), (5000, 15_000), trials=2, worlds=Worlds(kind="published")),
    "wide": lambda: plan((200,), (10_000,), trials=1, stress=False),
    "long": lambda: plan((40,), (200_000,), trials=1, stress=False),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["CAUSAL_DATASHEET_HOME"] = temporary
        prepare()
        for name in sys.argv[1:] or STUDIES:
            spec, dataset = STUDIES[name]()
            estimate, before = estimate_seconds(spec, workers=1), sum(os.times()[:4])
            with Study.create(Path(temporary, f"{name}.cdsheet"), spec) as study:
                run(study, dataset, workers=1)
            taken = sum(os.times()[:4]) - before
            print(
                f"{name:17} estimated {estimate:4.0f} s, took {taken:4.0f} s: {estimate / taken:.2f}",
                flush=True,
            )
