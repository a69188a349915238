"""Propose a use for every column. The wizard and the command line start from the same proposal."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

import numpy as np

from engine.dataset import Array
from engine.errors import UserError
from engine.messages import Message
from engine.survey.choices import ColumnChoice, Preparation
from engine.survey.preparing.editing import has_numbers, used_as
from engine.survey.preparing.review import Review, reviews_of
from engine.survey.preparing.selection import Candidate, Selection
from engine.survey.preparing.treatments import as_outcome, in_ranges
from engine.survey.table import Column, Progress, Survey
from engine.survey.wordings import BLANK_LEVEL, remark

FEWEST_CLUSTERS = 10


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
            choices[name] = review.choice.aside(remark("not-listed"))
        elif as_is:
            choices[name] = _as_it_is(review, continuous)
        elif name in required:
            field = "outcome" if name == outcome else "columns"
            choice = used_as(review, review.choice, "continuous" if continuous else None, field)
            choice = as_outcome(review.column, choice) if name == outcome else choice
            candidates.append(Candidate(review.column, choice, place, review.is_box, required=True))
        elif review.objection or (continuous and not has_numbers(review.column, review.choice)):
            reason = review.objection or remark("not-numbers")
            choices[name] = review.choice.aside(reason)
        else:
            choice = review.choice.but(use="continuous") if continuous else review.choice
            candidates.append(Candidate(review.column, choice, place, review.is_box))
    target = next((candidate for candidate in candidates if candidate.column.name == outcome), None)
    selection = _select(survey, candidates, target, most)
    for name, choice in selection.choices.items():
        choices[name] = _recut(survey.named[name], choice, selection.kept)
    if outcome and not choices[outcome].used:
        raise UserError(
            Message('The outcome "{column}" has only one answer: choose another column.', column=outcome),
            "outcome",
        )
    cluster, stratum = (None, None) if as_is else _design([r for r in reviews if r.column.name != outcome])

    return Preparation(
        columns=tuple(choices[column.name] for column in survey.columns),
        outcome=outcome,
        cluster=cluster,
        stratum=stratum,
        continuous=continuous,
        chosen_for=outcome if selection.crowded else None,
    )


def with_edits(
    proposal: Preparation, earlier: Preparation, edited: Collection[str], uses: bool
) -> Preparation:
    """A new proposal that keeps what the user did to some columns and, with `uses`, whether they are used."""
    kept = []
    for old, new in zip(earlier.columns, proposal.columns, strict=False):
        if old.name not in edited:
            continue
        if old.used == new.used or (uses and old.name != proposal.outcome):
            kept.append(old)
        elif new.use in ("excluded", "continuous"):
            kept.append(old.but(use=new.use, reason=new.reason))
        else:
            kept.append(old.but(use="binned" if old.cuts else "categorical"))
    design = {"cluster": earlier.cluster, "stratum": earlier.stratum} if earlier.columns else {}
    return proposal.with_choices(kept).but(**design)


def with_cluster(preparation: Preparation, name: str | None) -> Preparation:
    """The cluster column is never analysed, so it cannot be the outcome."""
    if name == preparation.cluster:
        return preparation
    if name and name == preparation.outcome:
        both = Message('"{column}" cannot be both the outcome and the cluster column: choose one.')
        raise UserError(both.given(column=name), "cluster")
    aside = [preparation.choice(name).aside(remark("named-cluster"))] if name else []
    return preparation.with_choices(aside).but(cluster=name, stratum=None)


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
    if near:
        unknown = Message('The file has no column "{column}": did you mean "{near}"?', near=near[0])
    else:
        unknown = Message('The file has no column "{column}": check its name against the file.')
    raise UserError(unknown.given(column=wanted), field)


def _select(
    survey: Survey, candidates: list[Candidate], outcome: Candidate | None, most: int | None
) -> Selection:
    """A row without the outcome says nothing about it, so the floor is a share of the rows that have it."""
    rows = ~outcome.gaps() if outcome else np.ones(survey.rows, bool)
    if outcome and not rows.any():
        raise UserError(
            Message('Nobody answered "{column}": choose another outcome.', column=outcome.column.name),
            "outcome",
        )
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


def _recut(column: Column, choice: ColumnChoice, rows: Array) -> ColumnChoice:
    """Ranges that are equal in the whole file are not so among adults alone."""
    return in_ranges(column, choice, rows=rows) if choice.use == "binned" and rows.mean() < 0.9 else choice


def _as_it_is(review: Review, continuous: bool) -> ColumnChoice:
    """No ranges, no merging and no rows left out: a blank is one more answer."""
    column = review.column
    choice = ColumnChoice(name=column.name, private=review.choice.private, withheld=review.choice.withheld)
    if review.objection == remark("map-position"):
        return choice.aside(review.objection)
    if np.count_nonzero(column.counts()) < 2:
        return choice.aside(remark("one-answer"))
    if continuous:
        placeholders = tuple(value for value in review.choice.missing_codes if value in column.words)
        choice = choice.but(use="continuous", missing_codes=placeholders)
        return used_as(review, choice, "continuous", "columns")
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
