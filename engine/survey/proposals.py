"""Propose a use for every column. The wizard and the command line start from the same proposal."""

from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np

from engine.dataset import Array
from engine.errors import UserError
from engine.survey.choices import ColumnChoice, Preparation
from engine.survey.levels import amounts
from engine.survey.review import Review, reviews_of
from engine.survey.selection import Candidate, Selection
from engine.survey.table import Column, Progress, Survey
from engine.survey.treatments import is_numeric, treated

FEWEST_CLUSTERS = 10
BLANK_LEVEL = "(blank)"


def most_columns(rows: int) -> int:
    return min(max(rows // 5, 20), 40)


def propose(
    survey: Survey,
    outcome: str | None = None,
    as_is: bool = False,
    continuous: bool = False,
    columns: Sequence[str] | None = None,
    most: int | None = None,
    progress: Progress | None = None,
) -> Preparation:
    """`columns` are used whatever speaks against them, and no others except the outcome.

    `most` overrules the number of columns that is chosen where many are usable.
    """
    reviews = reviews_of(survey, progress)
    outcome = find_column(survey, outcome, "outcome").name if outcome else None
    listed = {find_column(survey, name, "columns").name for name in columns} if columns else None
    required = (listed or set()) | ({outcome} if outcome else set())
    choices: dict[str, ColumnChoice] = {}
    candidates = []
    for place, review in enumerate(reviews):
        name = review.column.name
        if name not in required and listed is not None:
            choices[name] = review.choice.but(use="excluded", reason="Not among the columns chosen.")
        elif as_is:
            choices[name] = _as_it_is(review, continuous)
        elif name in required:
            choice = _insisted_on(review, continuous, "outcome" if name == outcome else "columns")
            candidates.append(Candidate(review.column, choice, place, review.is_box, required=True))
        elif review.objection or (continuous and not _has_numbers(review)):
            reason = review.objection or "Holds categories, which cannot be analysed as numbers."
            choices[name] = review.choice.but(use="excluded", reason=reason)
        else:
            choice = review.choice.but(use="continuous") if continuous else review.choice
            candidates.append(Candidate(review.column, choice, place, review.is_box))
    target = next((candidate for candidate in candidates if candidate.column.name == outcome), None)
    selection = _select(survey, candidates, target, most)
    choices |= selection.choices
    if outcome and not choices[outcome].used:
        raise UserError(f'The outcome "{outcome}" has only one answer: choose another column.', "outcome")
    cluster, stratum = (None, None) if as_is else _design(reviews)
    return Preparation(
        columns=tuple(choices[column.name] for column in survey.columns),
        outcome=outcome,
        cluster=cluster,
        stratum=stratum,
        continuous=continuous,
        chosen_for=outcome if selection.crowded else None,
    )


def find_column(survey: Survey, wanted: str, field: str) -> Column:
    """The column with this name or, failing that, the only one with this label or name in another case."""
    if wanted in survey.named:
        return survey.named[wanted]
    key = " ".join(wanted.casefold().split())
    matches = [
        column for column in survey.columns if key in (column.name.casefold(), column.label.casefold())
    ]
    if len(matches) == 1:
        return matches[0]
    near = [column.name for column in matches] or get_close_matches(wanted, list(survey.named), 1)
    remedy = f'did you mean "{near[0]}"?' if near else "check its name against the file."
    raise UserError(f'The file has no column "{wanted}": {remedy}', field)


def _select(
    survey: Survey, candidates: list[Candidate], outcome: Candidate | None, most: int | None
) -> Selection:
    """A row without the outcome says nothing about it, so the floor is a share of the rows that have it."""
    rows = ~outcome.gaps() if outcome else np.ones(survey.rows, bool)
    usual = most_columns(int(rows.sum()))

    def among(rows: Array) -> Selection:
        # It is not worth choosing for the sake of a few columns.
        for room in (most,) if most else (usual + usual // 4, usual):
            selection = Selection(rows, room)
            selection.choose(candidates, outcome)
            if not selection.crowded:
                break
        return selection

    chosen = among(rows)
    if len(chosen.admitted) < min(5, len(candidates) / 2):
        # Refusals and abandoned interviews are blank throughout, and would take every question with them.
        answered = sum(~candidate.gaps() for candidate in candidates)
        interviewed = rows & (answered > np.max(answered) / 3)
        if interviewed.any() and len((retried := among(interviewed)).admitted) >= 2 * len(chosen.admitted):
            return retried
    return chosen


def _has_numbers(review: Review) -> bool:
    return is_numeric(review.column, review.choice) or len(amounts(review.column, review.choice)) == 2


def _as_numbers(review: Review, field: str) -> ColumnChoice:
    if not _has_numbers(review):
        raise UserError(
            f'"{review.column.name}" holds categories, not numbers: leave it out, or analyse the data as categories.',
            field,
        )
    return review.choice.but(use="continuous")


def _insisted_on(review: Review, continuous: bool, field: str) -> ColumnChoice:
    name = review.column.name
    if review.choice.private and review.role and review.role.kind == "text":
        raise UserError(
            f'"{name}" holds free text or identifiers: choose a column with a few answers.', field
        )
    if continuous:
        return _as_numbers(review, field)
    choice = treated(review.column, review.choice) if review.choice.private else review.choice
    if len(set(Candidate(review.column, choice, 0).of_code.tolist()) - {-1}) < 2:
        raise UserError(f'"{name}" has fewer than two different answers: choose another column.', field)
    return choice


def _as_it_is(review: Review, continuous: bool) -> ColumnChoice:
    """No ranges, no merging and no rows left out: a blank is one more answer."""
    column = review.column
    choice = ColumnChoice(name=column.name, private=review.choice.private)
    if np.count_nonzero(column.counts()) < 2:
        return choice.but(reason="Everyone gave the same answer.")
    if continuous:
        placeholders = tuple(value for value in review.choice.missing_codes if value in column.words)
        return _as_numbers(review._replace(choice=choice.but(missing_codes=placeholders)), "columns")
    return choice.but(use="categorical", gap_level=BLANK_LEVEL)


def _design(reviews: list[Review]) -> tuple[str | None, str | None]:
    """The cluster column, and the stratum column where cluster numbers are only unique within it."""

    def with_role(kind: str) -> list[Column]:
        return [review.column for review in reviews if review.role and review.role.kind == kind]

    for cluster in with_role("cluster") + with_role("place"):
        if FEWEST_CLUSTERS < cluster.size <= len(cluster.codes) / 2:
            return cluster.name, None
        for stratum in with_role("stratum") if cluster.size <= FEWEST_CLUSTERS else ():
            if (
                len(np.unique(stratum.codes.astype(np.int64) * cluster.size + cluster.codes))
                >= FEWEST_CLUSTERS
            ):
                return cluster.name, stratum.name
    return None, None
