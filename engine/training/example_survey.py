"""Simulate the bundled maternal-health survey: `python -m engine.training.example_survey`.

No real person is behind any row. Each question below is drawn from the earlier ones that it
names, so the code is the true network. Villages differ a little in every answer, independently.
"""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import resources

VILLAGES = 120
WOMEN_PER_VILLAGE = 25
SEED = 2021
FILE = resources.FOLDER / "example_simulated_maternal_health.csv"
NO_YES = ("No", "Yes")

Numbers = NDArray[np.float64]


def simulate() -> dict[str, list[str]]:
    rng = np.random.default_rng(SEED)
    rows = VILLAGES * WOMEN_PER_VILLAGE
    village = np.repeat(np.arange(VILLAGES), WOMEN_PER_VILLAGE)
    table = {
        "Respondent ID": [f"SIMULATED-{row + 1:04}" for row in range(rows)],
        "Village": [f"Simulated village {number + 1}" for number in village],
    }

    def ask(question: str, answers: tuple[str, ...], cuts: list[float], push: Numbers | float) -> Numbers:
        """An ordered-logit answer. `push` is in log odds, towards the later answers."""
        leaning = push + rng.normal(0, 0.35, VILLAGES)[village] + rng.logistic(size=rows)
        level = np.searchsorted(cuts, leaning)
        table[question] = [answers[each] for each in level]
        return level.astype(float)

    age = np.clip(np.rint(15 + rng.gamma(4, 3, rows)), 15, 49)
    table["Age"] = [f"{years:.0f}" for years in age]
    urban = ask("Residence", ("Rural", "Urban"), [0.8], 0)
    school = ask("Education", ("None", "Primary", "Secondary"), [-0.4, 1.4], 1.3 * urban)
    wealth = ask("Household wealth", ("Low", "Middle", "High"), [0.3, 2], 1.4 * urban + 0.9 * school)
    far = ask("Travel time to a facility", ("Under 1 hour", "1 hour or more"), [-0.5], -2 * urban)
    older = np.searchsorted([23, 26, 31], age, "right")
    births = ask("Earlier births", ("0", "1-2", "3+"), [-0.1, 2.3], 1.3 * older - 0.7 * school)
    phone = ask("Owns a mobile phone", NO_YES, [0.9], 1.3 * wealth)
    insured = ask("Has health insurance", NO_YES, [1.7], 1.1 * wealth)
    worker = ask("Visited by a health worker", NO_YES, [0.2], 0)
    support = ask("Family supports facility birth", NO_YES, [-0.3], 0)
    signs = ask("Knows the danger signs", NO_YES, [1.3], 1.4 * worker + 0.8 * school)
    visits = ask("Antenatal visits", ("0", "1-3", "4+"), [-1.2, 0.9], 1.3 * worker + insured - 1.1 * far)
    iron = ask("Took iron tablets", NO_YES, [1.2], 1.3 * visits)
    ask("Anaemic in pregnancy", NO_YES, [0.2], -1.3 * iron + 0.4 * births)
    plan = ask("Made a birth plan", NO_YES, [1.6], 1.4 * signs + 0.7 * visits + 0.5 * phone)
    facility = ask("Gave birth in a facility", NO_YES, [0.3], 1.5 * plan + 1.3 * support - 1.4 * far)
    ask("Postnatal check within 2 days", NO_YES, [1.6], 2.3 * facility + 0.8 * worker)
    ask("Breastfed within an hour", NO_YES, [0.4], 1.1 * facility)

    for question, share, gap in (
        ("Age", 0.01, "-99"),
        ("Household wealth", 0.02, ""),
        ("Took iron tablets", 0.01, ""),
    ):
        for row in np.flatnonzero(rng.random(rows) < share):
            table[question][row] = gap
    return table


def write(path: Path) -> None:
    table = simulate()
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([list(table), *zip(*table.values(), strict=True)])


if __name__ == "__main__":
    write(FILE)
