"""A standard `assess` of 40 variables and 5,000 rows: `python -m tests.benchmarks.standard_run`."""

import json
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from engine.evaluate.effects import most_ancestors
from engine.simulate.realistic import any_world
from engine.simulate.sampling import sample
from tests.benchmarks.metered import metered

if __name__ == "__main__":
    for seed in range(3):
        world = any_world(40, np.random.default_rng([11, seed]))
        with tempfile.TemporaryDirectory() as folder:
            survey, out = Path(folder, "survey.csv"), Path(folder, "out")
            pd.DataFrame(sample(world, 5000, seed).values.T).add_prefix("q").to_csv(survey, index=False)
            outcome = f"q{most_ancestors(world.dag)}"
            usage = metered("assess", survey, "--as-is", "--outcome", outcome, "--quiet", "--out", out)
            learner = json.loads((out / "run.json").read_bytes())["algorithm"]
        print(learner, usage, sep=", ")
