"""`learn` and a standard `assess` of 40 variables and 5,000 rows with an outcome.

python -m tests.benchmarks.standard_run [--program INSTALLED]

`--program` times an installed program's first two assessments in an empty home folder instead.
"""

import argparse
import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from engine.evaluate.effects import most_ancestors
from engine.simulate.realistic import any_world
from engine.simulate.sampling import sample
from engine.study.running.first_use import prepare
from tests.benchmarks.metered import metered


def standard_survey(folder, seed=0, **traits):
    """Its file, and the options that name its outcome."""
    world = any_world(40, np.random.default_rng([11, seed]), **traits)
    table = pd.DataFrame(sample(world, 5000, seed).values.T).add_prefix("q")
    table.to_csv(survey := Path(folder, "survey.csv"), index=False)
    return survey, "--as-is", "--outcome", f"q{most_ancestors(world.dag)}", "--quiet"


def assess(name, options, folder, **how):
    usage = metered("assess", *options, "--out", out := Path(folder, name), **how)
    worlds = pd.read_csv(out / "forecast.csv").groupby(["variables", "samples"])["trials"].max()
    print(f"{name}: {worlds.min()} worlds at each size, {usage}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--faint-causes", type=float, default=0, help="for each variable; try 5")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options = standard_survey(folder, chosen.seed, faint_causes=chosen.faint_causes)
        if chosen.program:
            env = {"HOME": folder, "PATH": os.defpath}
            for name in ("first", "second"):
                assess(name, (*options, "--effort", "quick"), folder, program=[chosen.program], env=env)
            return
        prepare()
        print("learn:", metered("learn", *options, "--out", Path(folder, "learn")), flush=True)
        assess("assess", options, folder)


if __name__ == "__main__":
    main()
