"""The pages on which a survey is described in words: one to be planned, or one whose file is not to hand."""

from engine.messages import Message
from engine.specification import Specification, Worlds
from gui.draft import Draft
from gui.forms.answers import AnswersForm
from gui.forms.sizes import SizeRange
from gui.page import Page
from gui.widgets.form import Form
from gui.widgets.inputs import NumberEdit
from gui.widgets.text import heading, label

VARIABLES_MEANING = Message("The questions that will go into the network.")


class PlanPage(Page):
    help_topic = "Planning a survey"

    def __init__(self, draft: Draft) -> None:
        super().__init__(
            draft,
            Message("Describe the survey you are planning"),
            Message("Rough answers will do. You will learn how many people to interview."),
        )
        form = Form()
        self.samples = SizeRange(
            form,
            "samples",
            Message("&Respondents"),
            Message("The fewest and most you could afford."),
            (1000, 20_000),
            5,
        )
        self.variables = SizeRange(form, "variables", Message("&Variables"), VARIABLES_MEANING, (20, 40), 3)
        self.answers = AnswersForm()
        self.from_pilot = label(
            Message("The answers, the strength of effects and any clustering are measured in your pilot."),
            "verdict",
        )
        for part in (
            heading(Message("Size")),
            form,
            heading(Message("Answers and sampling")),
            self.answers,
            self.from_pilot,
        ):
            self.body.addWidget(part)
        self.body.addStretch(1)

    def enter(self) -> None:
        self.answers.setVisible(self.draft.route == "plan")
        self.from_pilot.setVisible(self.draft.route == "pilot")

    def commit(self) -> None:
        design = {"samples": self.samples.values(), "variables": self.variables.values()}
        Specification.checked(kind="plan", **design)
        worlds = self.answers.worlds() if self.draft.route == "plan" else {}
        Worlds.checked(**worlds)
        self.draft.design, self.draft.worlds = design, worlds


class TypedPage(Page):
    help_topic = "Describing a dataset"

    def __init__(self, draft: Draft) -> None:
        super().__init__(
            draft,
            Message("Describe the dataset"),
            Message(
                "Without the file, the forecast is for such datasets in general, and no network is learned."
            ),
        )
        form = Form()
        self.samples = NumberEdit("samples", 5000)
        self.variables = NumberEdit("variables", 30)
        form.add(
            "samples",
            Message("&Respondents"),
            Message("Those who answered every question that you will use."),
            self.samples,
        )
        form.add("variables", Message("&Variables"), VARIABLES_MEANING, self.variables)
        self.answers = AnswersForm()
        for part in (heading(Message("Size")), form, heading(Message("Answers and sampling")), self.answers):
            self.body.addWidget(part)
        self.body.addStretch(1)

    def commit(self) -> None:
        design = {"samples": (self.samples.whole_number(),), "variables": (self.variables.whole_number(),)}
        Specification.checked(kind="assess", **design)
        worlds = self.answers.worlds()
        Worlds.checked(**worlds)
        self.draft.design, self.draft.worlds = design, worlds
