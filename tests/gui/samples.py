"""Redraw the documentation's screenshots and sample datasheets by working the real wizard.

python -m tests.gui.samples [--quick] [--out FOLDER]
"""

import argparse
import shutil
from pathlib import Path

from PIL import Image

from engine.survey.example import EXAMPLE, OUTCOME
from gui.steps import Step
from tests.gui.user import User, place, unattended

DOCS = Path(__file__).parents[2] / "docs"
TIME_ORDER = {
    "Long before": (
        "Residence",
        "Education",
        "Household wealth",
        "Travel time to a facility",
        "Earlier births",
    ),
    "Shortly before": (
        "Owns a mobile phone",
        "Has health insurance",
        "Visited by a health worker",
        "Family supports facility birth",
        "Knows the danger signs",
        "Antenatal visits",
        "Took iron tablets",
        "Anaemic in pregnancy",
        "Made a birth plan",
    ),
    "After": ("Postnatal check within 2 days", "Breastfed within an hour"),
}


class Photographer:
    def __init__(self, user: User, folder: Path, effort: str):
        self.user, self.folder, self.effort = user, folder, effort

    def shoot(self, name):
        self.user.pause(0.4)
        path = self.folder / "images" / f"{name}.png"
        self.user.wizard.grab().save(str(path))
        with Image.open(path) as image:
            small = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        small.save(path, optimize=True)

    def save(self, name, **notes):
        self.user.go_to(Step.EXPORT)
        for key, text in notes.items():
            self.user.page.notes.lines[key].setText(text)
        self.user.pause(1)
        self.user.settle()
        if name == "plan":
            self.shoot("save")
        self.user.save_pdf(self.folder / "samples" / f"{name}.pdf")
        self.user.press("Start another study")

    def plan(self):
        user = self.user
        user.go_to(Step.PLAN)
        user.page.aim.prevalence.setText("20")
        user.page.clusters.cluster_size.setText("25")
        user.page.variables.low.setText("15")
        user.page.variables.high.setText("25")
        self.shoot("plan")
        user.go_to(Step.GOALS)
        user.press(self.effort)
        user.page.budget.cost.setText("12")
        user.page.budget.cluster_cost.setText("300")
        user.page.budget.currency.setText("USD")
        user.page.budget.incomplete.setText("10")
        self.shoot("goals")
        user.go_to(Step.RESULTS)
        user.show_tab("sizes")
        self.shoot("charts")
        self.save(
            "plan",
            title="A sample plan for a household survey",
            purpose="To show what a datasheet looks like",
        )

    def assess(self, example):
        user = self.user
        user.drop(example)
        user.ask_about(OUTCOME, "Visited by a health worker")
        self.shoot("question")
        user.go_to(Step.PREPARE)
        self.shoot("columns")
        user.go_to(Step.KNOWLEDGE)
        self.shoot("order")
        for stage, names in TIME_ORDER.items():
            for name in names:
                place(user.page, name, stage)
        user.go_to(Step.GOALS)
        user.press(self.effort)
        user.go_to(Step.RESULTS)
        self.shoot("verdict")
        user.show_tab("effects")
        self.shoot("effects")
        user.show_tab("network").table.selectRow(0)
        self.shoot("network")
        self.save("assess", title="A sample assessment of a simulated maternal-health survey")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="quick looks in place of standard runs")
    parser.add_argument("--out", type=Path, default=DOCS)
    options = parser.parse_args()
    for part in ("images", "samples"):
        (options.out / part).mkdir(parents=True, exist_ok=True)
    with unattended() as (user, home):
        photographer = Photographer(user, options.out, "Quick look" if options.quick else "Standard")
        photographer.plan()
        photographer.assess(Path(shutil.copy(EXAMPLE, home)))  # so that no datasheet names this checkout
        user.press("Plan a survey")
        photographer.shoot("start")


if __name__ == "__main__":
    main()
