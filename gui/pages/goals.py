"""The last page before the run: what counts as good enough, and how long to work."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer

from engine.dataset import Dataset
from engine.errors import UserError
from engine.messages import Message
from engine.output import CannotWrite
from engine.specification import Goals, Notes, Specification, Worlds
from engine.study.folders import name_for, new_study_path
from engine.study.revision import extends
from engine.study.store import Study
from gui.draft import Draft
from gui.forms.advanced import AdvancedForm
from gui.forms.budget import BudgetForm
from gui.forms.effort import EFFORTS, EffortChoice
from gui.forms.goals import GoalSliders
from gui.jobs import Latest
from gui.order import Order
from gui.page import Page
from gui.saving import save_study_elsewhere
from gui.session import Session
from gui.widgets.fold import Fold
from gui.widgets.text import heading


class GoalsPage(Page):
    help_topic = "Goals"

    def __init__(self, draft: Draft, session: Session) -> None:
        super().__init__(
            draft,
            Message("What would be good enough?"),
            Message(
                "The settings here suit most studies. You can still move the goals when you see the results."
            ),
        )
        self.session = session
        self._own_study: Study | None = None  # the last that this page made
        self._continuous: bool | None = None
        self.goals = GoalSliders()
        self.effort = EffortChoice()
        self.budget = BudgetForm()
        self.advanced = AdvancedForm()
        self.fold = Fold(Message("Ad&vanced settings"), self.advanced)
        self.fold.button.clicked.connect(self._scroll_to_fold)
        self.estimates = Latest(self)
        self.estimates.succeeded.connect(self.effort.show_times)
        self.estimates.failed.connect(lambda _: self.effort.show_times({}))
        self.advanced.changed.connect(self._estimate)
        for title, part in (
            ("", self.goals),
            (Message("Time to spend"), self.effort),
            (Message("Budget (optional)"), self.budget),
        ):
            if title:
                self.body.addWidget(heading(title))
            self.body.addWidget(part)
        self.body.addWidget(self.fold)
        self.body.addStretch(1)
        self.name_onward_button(Message("&Run >"))
        if draft.earlier:
            self._own_study = session.study
            self._show_goals_of(draft.earlier)
            self.effort.buttons[draft.earlier.effort].setChecked(True)
            self.advanced.show_specification(draft.earlier)

    def enter(self) -> None:
        draft = self.draft
        from_file = draft.route in ("file", "pilot") and draft.preparation
        continuous = from_file.continuous if from_file else bool(draft.worlds.get("continuous"))
        if continuous != self._continuous:
            self._continuous = continuous
            usual = Specification(
                kind="plan", variables=(2,), samples=(100,), worlds=Worlds(continuous=continuous)
            )
            self.goals.show_goals(usual.thresholds, self.goals.certainty.share, usual.metrics)
        self.advanced.suit(draft.route, continuous)
        self.budget.suit(draft.clustered)
        self._estimate()

    def come_back(self) -> None:
        if self._still_open:
            self._show_goals_of(self.session.specification)
        self._estimate()

    def commit(self) -> None:
        goals = Goals.checked(**self.goals.fields(), **self.budget.fields())
        notes = self.session.specification.notes if self._still_open else Notes()
        order = self._order(goals=goals, notes=notes, effort=self.effort.effort)
        self.session.workers = order.workers
        self.run_job(Message("Getting ready…"), lambda _: order.specify(), lambda made: self._begin(*made))

    @property
    def _still_open(self) -> bool:
        return self.session.is_open and self.session.study is self._own_study

    def _show_goals_of(self, spec: Specification) -> None:
        self._continuous = spec.worlds.continuous
        self.goals.show_goals(spec.thresholds, spec.share, spec.metrics)
        self.budget.show_goals(spec.goals)

    def _scroll_to_fold(self) -> None:
        QTimer.singleShot(50, self, lambda: self.scroller.verticalScrollBar().setValue(self.fold.y()))

    def _order(self, **settings: object) -> Order:
        typed = self.draft.worlds if self.draft.route in ("plan", "pilot", "typed") else {}
        worlds = Worlds.checked(**typed, **self.advanced.world_fields())
        fields = {"worlds": worlds, **self.advanced.study_fields(), **settings}
        return Order(replace(self.draft), fields, self.advanced.worker_count())

    def _estimate(self) -> None:
        try:
            order = self._order()
        except UserError:  # half typed: it is reported if the user goes on
            self.estimates.abandon()
            self.effort.show_times({})
        else:
            self.effort.show_times(dict.fromkeys(EFFORTS, Message("estimating…")))
            self.estimates.request(lambda _: order.durations())

    def _begin(self, specification: Specification, dataset: Dataset | None) -> None:
        if self._still_open and extends(self.session.specification, specification):
            self.session.edit(**dict(specification))
        elif not self._create(specification, dataset):
            return
        self.go_on()

    def _create(self, specification: Specification, dataset: Dataset | None) -> bool:
        def create(path: Path, replace: bool = True) -> None:
            self._own_study = Study.create(path, specification, replace)
            self.session.open(self._own_study, dataset)

        path = new_study_path(str(name_for(specification)))
        try:
            create(path, replace=False)
        except CannotWrite as error:
            return save_study_elsewhere(self, error, path.name, create)
        return True
