"""From a saved study back to a draft, with every earlier choice filled in."""

from collections.abc import Callable
from pathlib import Path

from engine.errors import UserError
from engine.messages import Message
from engine.specification import Specification, SurveySource
from gui.draft import Draft, route_of
from gui.jobs import Control
from gui.page import Page
from gui.widgets import dialogs, files

FIND = Message("Find the &data file…")


def choose_data_file(page: Page) -> Path | None:
    kinds = files.of_kind(Message("Data files"), [".*"])
    return files.choose_to_open(page, Message("Find the study's data file"), kinds)


def redraft(page: Page, spec: Specification, path: Path | None, done: Callable[[Draft], object]) -> None:
    """Read the study's data again, from `path` or from wherever the user says that they now are."""

    def work(job: Control) -> Draft | UserError:
        from engine.study.intake import DataNeeded

        try:
            return _draft_of(spec, path, job)
        except DataNeeded as error:
            return error

    def read(draft: Draft | UserError) -> None:
        if isinstance(draft, Draft):
            done(draft)
        elif dialogs.ask(page, draft.message, FIND) and (found := choose_data_file(page)):
            redraft(page, spec, found, done)

    page.run_job(Message("Getting ready…"), work, read)


def _draft_of(spec: Specification, path: Path | None, job: Control) -> Draft:
    from engine.study.intake import reload
    from engine.survey.preparing.proposals import reopened
    from engine.survey.reading.files import read_survey

    draft = Draft(route=route_of(spec), earlier=spec, question=spec.question, knowledge=spec.knowledge.stated)
    if isinstance(spec.source, SurveySource) and path:
        reload(spec, path)
        draft.survey = read_survey(path, spec.source.reading, job.progress)
        draft.preparation, draft.prepared_from = reopened(draft.survey, spec.source.preparation), draft.survey
    elif spec.source:
        reload(spec, path)
        draft.file_to_open = path
    return draft
