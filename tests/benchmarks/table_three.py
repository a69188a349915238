"""The study in Table 3 of Butcher et al.: `python -m tests.benchmarks.table_three FOLDER`.

Prints its cost, and our Tables 4 and 5. The paper's stand beside them if
CAUSAL_DATASHEET_REFERENCE_DATA names a folder with `papers/tables-4-and-5.csv`.
"""

import argparse
import os
from pathlib import Path

import pandas as pd

from engine.learn.learners import LEARNERS
from tests.benchmarks.metered import metered

VARIABLES = range(30, 61, 5)
SAMPLES = range(5000, 15_001, 2500)
CELL = ["metric", "variables", "algorithm", "samples"]


def print_tables(folder):
    cells = pd.read_csv(folder / "forecast.csv").set_index(CELL).sort_index()
    text = cells["median"].map("{:.2f}".format) + (cells["q75"] - cells["q25"]).map(" ({:.2f})".format)
    if reference := os.environ.get("CAUSAL_DATASHEET_REFERENCE_DATA"):
        paper = pd.read_csv(Path(reference, "papers", "tables-4-and-5.csv")).set_index(CELL)
        text += paper["median"].map(" / {:.2f}".format).reindex(text.index, fill_value="")
        gain = (cells["median"] - paper["median"]).dropna()
        print("Ours less the paper's:", gain.groupby(["metric", "algorithm"]).agg(["mean", "min"]).round(3))
    for metric in "v_precision", "v_recall":
        print(f"\n{metric}\n\n| Variables | Learner |", *(f"{samples:,} |" for samples in SAMPLES))
        print("|---" * (2 + len(SAMPLES)) + "|")
        for variables in VARIABLES[::2]:
            for algorithm, learner in LEARNERS.items():
                name = str(learner.label)
                row = (f"{text[metric, variables, algorithm, samples]} |" for samples in SAMPLES)
                print(f"| {variables} | {name} |", *row)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the results; a finished study there is only printed")
    parser.add_argument("--trials", default=10)
    parser.add_argument("--workers", default=2)
    chosen = parser.parse_args()
    if not (chosen.folder / "forecast.csv").exists():
        usage = metered(
            *("plan", "--variables", *VARIABLES, "--samples", *SAMPLES, "--levels", 3),
            *("--worlds", "published", "--alpha", 20, "--trials", chosen.trials, "--seed", 0),
            *("--workers", chosen.workers, "--out", chosen.folder),
        )
        print(usage)
    print_tables(chosen.folder)


if __name__ == "__main__":
    main()
