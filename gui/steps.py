"""The wizard's pages, and their order on each route. A page is built when it is first needed."""

from enum import IntEnum, auto
from importlib import import_module

from engine.support.messages import Message
from gui.draft import Draft, Route
from gui.jobs import Control
from gui.page import Page
from gui.session import Session


class Step(IntEnum):
    START = 0
    DATA = auto()
    QUESTION = auto()
    INDICATORS = auto()
    PROGRAMME = auto()
    SAMPLING = auto()
    PREPARE = auto()
    KNOWLEDGE = auto()
    PLAN = auto()
    SIZE = auto()
    TYPED = auto()
    NETWORK = auto()
    TABLES = auto()
    GOALS = auto()
    RUN = auto()
    RESULTS = auto()
    EXPORT = auto()


NAMES = {
    Step.START: Message("Start"),
    Step.DATA: Message("Data file"),
    Step.QUESTION: Message("Your question"),
    Step.INDICATORS: Message("Indicators"),
    Step.PROGRAMME: Message("The programme"),
    Step.SAMPLING: Message("How it was done"),
    Step.PREPARE: Message("Columns"),
    Step.KNOWLEDGE: Message("Time order"),
    Step.PLAN: Message("Your survey"),
    Step.SIZE: Message("Your study"),
    Step.TYPED: Message("Your dataset"),
    Step.NETWORK: Message("Network"),
    Step.TABLES: Message("Tables"),
    Step.GOALS: Message("Goals"),
    Step.RUN: Message("Run"),
    Step.RESULTS: Message("Results"),
    Step.EXPORT: Message("Save and print"),
}
_LATER_MODULES = (
    *(f"gui.pages.{name}" for name in ("data", "design", "size", "question", "prepare", "knowledge")),
    "pandas",
    *(f"gui.pages.{name}" for name in ("sampling", "indicators", "programme", "goals", "results", "export")),
    "engine.study.revising",
    "engine.analyses.forecast.cost",  # and so numba, which saving a new study needs
    "engine.study.running.runner",
)
_OPENINGS: dict[Route, tuple[Step, ...]] = {
    "plan": (Step.PLAN,),
    "pilot": (Step.DATA, Step.QUESTION, Step.SAMPLING, Step.PREPARE, Step.KNOWLEDGE, Step.PLAN),
    "file": (Step.DATA, Step.QUESTION, Step.SAMPLING, Step.PREPARE, Step.KNOWLEDGE),
    "programme": (Step.DATA, Step.QUESTION, Step.PROGRAMME, Step.SAMPLING, Step.PREPARE, Step.KNOWLEDGE),
    "tables": (Step.DATA, Step.INDICATORS, Step.SAMPLING, Step.PREPARE),
    "typed": (Step.TYPED,),
    "network": (Step.NETWORK,),
}


def steps_of(route: Route, sampling: bool, rules: bool = False) -> list[Step]:
    """A programme's design gives its time order, so that page is only for `rules` that the user has made."""
    if route == "size":
        return [Step.START, Step.SIZE, Step.RUN, Step.RESULTS, Step.EXPORT]
    wanted = {Step.SAMPLING: sampling, Step.KNOWLEDGE: rules or route != "programme"}
    opening = [step for step in _OPENINGS[route] if wanted.get(step, True)]
    return [
        Step.START,
        *opening,
        Step.TABLES if route == "tables" else Step.GOALS,
        Step.RUN,
        Step.RESULTS,
        Step.EXPORT,
    ]


def load_ahead(control: Control) -> None:
    """The work of a job, while the user reads the first page, so that no later one waits for its modules."""
    for name in _LATER_MODULES:
        control.progress(name)
        import_module(name)


def make_page(step: Step, draft: Draft, session: Session) -> Page:
    match step:
        case Step.DATA:
            from gui.pages.data import DataPage

            return DataPage(draft)
        case Step.QUESTION:
            from gui.pages.question import QuestionPage

            return QuestionPage(draft)
        case Step.INDICATORS | Step.TABLES:
            from gui.pages.indicators import IndicatorsPage, TablesPage

            return IndicatorsPage(draft) if step == Step.INDICATORS else TablesPage(draft, session)
        case Step.PROGRAMME:
            from gui.pages.programme import ProgrammePage

            return ProgrammePage(draft)
        case Step.SAMPLING:
            from gui.pages.sampling import SamplingPage

            return SamplingPage(draft)
        case Step.PREPARE:
            from gui.pages.prepare import PreparePage

            return PreparePage(draft)
        case Step.KNOWLEDGE:
            from gui.pages.knowledge import KnowledgePage

            return KnowledgePage(draft)
        case Step.PLAN:
            from gui.pages.design import PlanPage

            return PlanPage(draft)
        case Step.SIZE:
            from gui.pages.size import SizePage

            return SizePage(draft, session)
        case Step.TYPED:
            from gui.pages.design import TypedPage

            return TypedPage(draft)
        case Step.NETWORK:
            from gui.pages.known_network import KnownNetworkPage

            return KnownNetworkPage(draft)
        case Step.GOALS:
            from gui.pages.goals import GoalsPage

            return GoalsPage(draft, session)
        case Step.RESULTS:
            from gui.pages.results import ResultsPage

            return ResultsPage(draft, session)
        case Step.EXPORT:
            from gui.pages.export import ExportPage

            return ExportPage(draft, session)
    raise ValueError(step)
