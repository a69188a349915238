"""Propose a use for every column. The wizard and the command line start from the same proposal."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from engine.support.errors import UserError
from engine.support.messages import Message
from engine.support.remarks import Remark
from engine.survey.choices import DESIGN_ROLES, ColumnChoice, Condition, Preparation, Programme, Tabulation
from engine.survey.guessing.answers.binning import as_outcome, in_ranges
from engine.survey.guessing.answers.skips import NEARBY, find_gates, unasked_rows
from engine.survey.guessing.coding import population_of
from engine.survey.guessing.design.holding import with_groupings
from engine.survey.guessing.design.layout import ROW_PARTS, with_outcome_read, with_rows
from engine.survey.guessing.design.programme import spelt, with_programme
from engine.survey.guessing.design.sampling import Design, with_design, with_weight_codes
from engine.survey.guessing.editing import has_numbers, used_as
from engine.survey.guessing.review import Review, among, reviews_of
from engine.survey.guessing.selection import Candidate, Selection
from engine.survey.guessing.tables import tabulated, with_weights
from engine.survey.preparing.codes import gaps_in
from engine.survey.preparing.population import Population
from engine.survey.preparing.revealing import revealed
from engine.survey.preparing.sample_design import design_of
from engine.survey.remarks import BLANK_LEVEL, remark
from engine.survey.table import Progress, Survey
from engine.survey.words.matching import find_column
from engine.survey.words.platforms import rejected_codes
from engine.survey.words.subjects import FOLLOWING_UP, is_about, is_trial_arm


def propose(
    survey: Survey,
    outcome: str | None = None,
    as_is: bool = False,
    continuous: bool = False,
    columns: Sequence[str] | None = None,
    most: int | None = None,
    progress: Progress | None = None,
    where: Sequence[Condition] = (),
    keep: Collection[str] = (),
    mentioned: Collection[str] = (),
    design: Design | None = None,
    earlier: Preparation | None = None,
    case_control: bool | None = None,
    programme: Programme | None = None,
    tables: Tabulation | None = None,
) -> Preparation:
    """`columns` are used whatever speaks against them, and no others except the outcome and `keep`.

    `keep` holds the columns that the user asks about, which are never set aside. Those `mentioned` in what
    the team knows stay if they are usable. `most` overrules the number of columns that is chosen where many
    are usable, and `design` overrules the design columns that are recognised, or are those of `earlier`.
    What the user said `earlier` of the outcome's gaps decides who is studied.
    """
    reviews = reviews_of(survey, progress)

    def named(names: Collection[str], field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(find_column(survey, name, field).name for name in names))

    outcome = find_column(survey, outcome, "outcome").name if outcome else None
    programme = programme and spelt(survey, programme, outcome)
    keep = (*keep, *(programme.columns if programme else ()))
    keep = (*tables.indicators, *tables.by) if tables else keep
    asked = Preparation(
        columns=tuple(review.choice.aside(review.objection) for review in reviews),
        outcome=outcome,
        where=tuple(where),
        listed=named(columns or (), "columns"),
        kept=named(keep, "exposures"),
        mentioned=tuple(mentioned),
        most=most,
        as_is=as_is,
        continuous=continuous,
        programme=programme,
        tables=tables and tables.asked,
    )
    sampling = {part: name for part, name in (design or {}).items() if part not in ROW_PARTS}
    asked = with_design(survey, asked, sampling, earlier)
    asked = with_weight_codes(survey, with_weights(survey, asked) if tables else asked)
    asked = with_rows(
        survey, asked, {p: name for p, name in (design or {}).items() if p in ROW_PARTS}, earlier
    )
    if programme:
        asked, case_control = with_programme(survey, asked), False
    asked = asked.but(unfinished=_unfinished(asked, reviews), rejected=_rejected(survey, asked))
    if asked.outcome and not as_is:
        everyone = population_of(survey, asked if programme else asked.but(outcome=None))
        found = _with_skips(everyone, asked, asked.outcome)
        for own in earlier.columns if earlier and not earlier.as_is else ():
            if own.name == asked.outcome and own.edited:
                found = found.but(gap_level=own.gap_level, skipped=own.skipped)
        asked = asked.with_choices([found]).but(outcome=asked.outcome)
    population = population_of(survey, asked)
    if tables:
        asked = tabulated(population, asked)
        gappy = (c.name for c in asked.used if gaps_in(population.column(c.name), c).any())
        return asked.with_choices(_with_skips(population, asked, name) for name in gappy)
    if asked.outcome and not len(population.rows):
        nobody = Message('Nobody answered "{column}": choose another outcome.', column=asked.outcome)
        raise UserError(nobody, "outcome")
    asked = with_outcome_read(population, asked, case_control, earlier)
    for name in (name for name in asked.kept if asked.outcome and name in survey.named[asked.outcome].parts):
        part = Message(
            'The outcome is worked out from "{column}", so that cannot be its cause: choose another.'
        )
        raise UserError(part.given(column=name), "exposures")
    proposal = _as_they_are(population, asked, reviews) if as_is else _selected(population, asked, reviews)
    if asked.outcome and not proposal.outcome:
        flat = Message('The outcome "{column}" has only one answer: choose another column.')
        raise UserError(flat.given(column=asked.outcome), "outcome")
    return with_groupings(survey, with_weight_codes(survey, proposal))


def propose_again(
    survey: Survey, earlier: Preparation, progress: Progress | None = None, **changes: Any
) -> Preparation:
    """A proposal with some of `propose`'s arguments changed, which keeps what the user did to columns.

    Naming the columns or their number overrules which of them the user had ticked.
    """
    earlier = revealed(survey, earlier)
    settings: dict[str, Any] = {
        **{
            name: getattr(earlier, name)
            for name in ("outcome", "as_is", "continuous", "most", "where", "mentioned", "programme")
        },
        "tables": earlier.tables,
        "columns": earlier.listed,
        "keep": [n for n in earlier.kept if not earlier.programme or n not in earlier.programme.columns],
        **changes,
    }
    proposal = propose(survey, progress=progress, earlier=earlier, **settings)
    if (proposal.as_is, proposal.continuous) != (earlier.as_is, earlier.continuous):
        return proposal
    same_uses = (proposal.listed, proposal.most) == (earlier.listed, earlier.most)
    fixed = {proposal.outcome, *proposal.kept, *(getattr(proposal, role) for role in DESIGN_ROLES)}
    kept = []
    for old in (choice for choice in earlier.columns if choice.edited and choice.name in survey.named):
        new = proposal.choice(old.name)
        if old.used != new.used and (old.name in fixed or not same_uses):
            use = (
                new.use if new.use in ("excluded", "continuous") else "binned" if old.cuts else "categorical"
            )
            old = old.but(use=use, reason=new.reason, gates=new.gates, skipped=new.skipped)
        if old.name == proposal.outcome != earlier.outcome:
            old = as_outcome(survey.named[old.name], old)
        kept.append(old)
    proposal = proposal.with_choices(kept).but(changes=earlier.changes)
    population = population_of(survey, proposal)
    equal = [choice for choice in kept if choice.use == "binned" and choice.groups]
    return proposal.with_choices(in_ranges(population.column(c.name), c, c.groups) for c in equal)


def reopened(survey: Survey, saved: Preparation, progress: Progress | None = None) -> Preparation:
    """A saved study's preparation, ready to be edited. It is proposed again if the columns differ."""
    reviews = reviews_of(survey, progress)
    saved = revealed(survey, saved)
    if [c.name for c in saved.columns] != [review.column.name for review in reviews]:
        return propose_again(survey, saved)
    return saved


def with_edits(survey: Survey, preparation: Preparation, choices: Sequence[ColumnChoice]) -> Preparation:
    """With the user's own choices for these columns, and with who was asked any that they brought in."""
    used = {choice.name for choice in preparation.used}
    for choice in choices:
        if not choice.used and choice.name in (preparation.outcome, *preparation.kept):
            needed = Message(
                'Your question is about "{column}", so it stays: change the question to set it aside.'
            )
            raise UserError(needed.given(column=choice.name))
    edited = preparation.with_choices(choice.but(edited=True) for choice in choices)
    if added := [choice.name for choice in choices if choice.used and choice.name not in used]:
        edited = edited.but(parts=tuple(name for name in edited.parts if name not in added))
        population = population_of(survey, edited)
        return edited.with_choices(_with_skips(population, edited, name) for name in added)
    return edited


def _design_reason(asked: Preparation, name: str) -> Remark | None:
    """Strata and clusters are analysed too only if the user asks about them."""
    roles = [role for role in (*DESIGN_ROLES, "unit") if getattr(asked, role) == name]
    wanted = roles and roles[0] in ("stratum", "cluster", "unit") and name in (*asked.kept, *asked.listed)
    return remark(f"design-{roles[0]}") if roles and not wanted else None


def _selected(population: Population, asked: Preparation, reviews: list[Review]) -> Preparation:
    required = dict.fromkeys(asked.listed, "columns") | dict.fromkeys(asked.kept, "exposures")
    required |= {asked.outcome: "outcome"} if asked.outcome else {}
    aside, candidates, replaced = [], {}, _replaced(reviews, required, asked.parts)
    for place, whole in enumerate(reviews):
        name = whole.column.name
        if reason := _design_reason(asked, name):
            aside.append(whole.choice.aside(reason))
        elif name in asked.parts and name not in required:
            aside.append(whole.choice.aside(remark("outcome-part")))
        elif name in replaced:
            aside.append(whole.choice.aside(replaced[name]))
        elif asked.listed and name not in required:
            aside.append(whole.choice.aside(remark("not-listed")))
        elif whole.role and name not in required:
            aside.append(whole.choice.aside(whole.objection))
        else:
            review = among(whole, population.column(name))
            choice, protected = _treatment(review, asked, required.get(name))
            if choice.used:
                candidates[name] = Candidate(
                    review.column, choice, place, review.is_box, review.is_background, protected
                )
            else:
                aside.append(choice)
    exposures = [candidates[name] for name in asked.kept if name in candidates]
    clusters = design_of(population.survey, asked, population.rows)[0].clusters
    selection = Selection(
        list(candidates.values()), candidates.get(asked.outcome or ""), exposures, asked.most, clusters
    )
    proposal = asked.with_choices([*aside, *selection.choices.values()])
    gappy = [c.name for c in proposal.used if c.name != asked.outcome and candidates[c.name].gap_share]
    proposal = proposal.with_choices(_with_skips(population, proposal, name) for name in gappy)
    picked = selection.screening and selection.screening.needed
    return proposal.but(screening=selection.screening, chosen_for=asked.outcome if picked else None)


def _replaced(
    reviews: list[Review], required: Collection[str], of_outcome: Collection[str]
) -> dict[str, Remark]:
    """A defined column and its parts are never analysed together, unless the user asks for both.

    A column that only coarsens another gives way to it, since the finer one adjusts better.
    """
    named, replaced = {review.column.name: review for review in reviews}, dict[str, Remark]()
    defined = [review for review in reversed(reviews) if review.column.parts]
    for review in sorted(defined, key=lambda review: review.column.name not in required):
        name, parts = review.column.name, [part for part in review.column.parts if part in named]
        if name not in required and (name in (*replaced, *of_outcome) or review.objection):
            continue
        free = [part for part in parts if part not in replaced and not named[part].objection]
        finer = [p for p in free if p in required or named[p].choice.first or len(review.column.parts) == 1]
        if finer and name not in required:
            replaced[name] = remark("defined-from", column=finer[0])
        else:
            replaced |= {part: remark("defined-part", column=name) for part in free if part not in required}
    return replaced


def _treatment(review: Review, asked: Preparation, field: str | None) -> tuple[ColumnChoice, bool]:
    """How a column would be used, and whether it must be. `field` is the setting that demands it, if any."""
    column, choice = review.column, review.choice
    if field:
        choice = used_as(review, choice, "continuous" if asked.continuous else None, field)
        if column.name == asked.outcome:
            skips = asked.choice(column.name)
            choice = choice.but(gates=skips.gates, skipped=skips.skipped)
            choice = as_outcome(column, choice if asked.continuous else choice.but(gap_level=skips.gap_level))
        return choice, True
    if asked.continuous and not review.objection and not has_numbers(column, choice):
        return choice.aside(remark("not-numbers")), False
    protected = column.name in asked.mentioned or is_trial_arm(column)
    if review.objection and not (protected and review.objection.id in ("copy", "almost-constant")):
        return choice.aside(review.objection), False
    return choice.but(use="continuous") if asked.continuous else choice, protected


def _with_skips(population: Population, preparation: Preparation, name: str) -> ColumnChoice:
    """A column's choice, with who was asked it. If most of those have no answer, neither were they."""
    survey, choice = population.survey, preparation.choice(name)
    column, reviews = survey.named[name], reviews_of(survey)
    # A defined column stands last, but was asked where its parts were.
    places = [at for at, each in enumerate(survey.columns) if each.name in (name, *column.parts)]
    gates = [
        (review.column, preparation.columns[at])
        for at, review in enumerate(reviews)
        if not review.role and review.column.name != name and review.column.size > 2
        if not (name == preparation.outcome and is_about(review.column, FOLLOWING_UP))
        if any(-NEARBY <= at - place <= NEARBY // 4 for place in places)
        or review.is_background
        or review.column.name == preparation.outcome
    ]
    choice = choice.but(gates=find_gates(column, choice, gates))
    asked = population.rows[~unasked_rows(survey, preparation, choice)[population.rows]]
    return choice.but(skipped=bool(2 * np.count_nonzero(gaps_in(column, choice)[asked]) > len(asked)))


def _as_they_are(population: Population, asked: Preparation, reviews: list[Review]) -> Preparation:
    """No ranges, no merging and no rows left out: a blank is one more answer."""
    survey, choices = population.survey, []
    for review in reviews:
        name, own = review.column.name, review.choice
        column = population.column(name)
        choice = ColumnChoice(name=name, private=own.private, withheld=own.withheld, first=own.first)
        wanted = name in (asked.outcome, *asked.listed, *asked.kept)
        if reason := _design_reason(asked, name):
            choice = choice.aside(reason)
        elif name in (survey.named[asked.outcome].parts if asked.outcome else ()) and not wanted:
            choice = choice.aside(remark("outcome-part"))
        elif (asked.listed or column.made_from) and not wanted:
            choice = choice.aside(remark("not-listed"))
        elif review.objection == remark("map-position") or (
            review.objection == remark("like-a-position") and not wanted
        ):
            choice = choice.aside(review.objection)
        elif np.count_nonzero(column.counts()) < 2:
            choice = choice.aside(remark("one-answer"))
        elif asked.continuous:
            placeholders = tuple(value for value in own.missing_codes if value in column.words)
            choice = choice.but(use="continuous", missing_codes=placeholders)
            choice = used_as(review._replace(column=column), choice, "continuous", "columns")
        else:
            choice = choice.but(use="categorical", gap_level=BLANK_LEVEL)
        choices.append(choice)
    # The conditions must pick the same rows as before, and a missing code meets none.
    tested = {condition.column: asked.choice(condition.column).missing_codes for condition in asked.where}
    return asked.with_choices(c.but(missing_codes=tested[c.name]) if c.name in tested else c for c in choices)


def _studied(asked: Preparation) -> set[str | None]:
    return {asked.outcome, *asked.kept, *asked.listed, *(condition.column for condition in asked.where)}


def _rejected(survey: Survey, asked: Preparation) -> tuple[Condition, ...]:
    """The review states that leave a submission out, unless the user is asking about them."""
    found = {} if asked.as_is else rejected_codes(survey.columns)
    return tuple(
        Condition(column=name, operator="=", values=tuple(map(survey.named[name].answer, codes)))
        for name, codes in found.items()
        if name not in _studied(asked)
    )


def _unfinished(asked: Preparation, reviews: list[Review]) -> Condition | None:
    """The results that mean an interview was not completed, unless the user is asking about them."""
    studied, found = _studied(asked), []
    for column, role in ((review.column, review.role) for review in reviews):
        if role and role.completed and column.name not in studied:
            codes = [code for code in range(1, column.size) if column.value(code) not in role.completed]
            found.append((int(column.counts()[codes].sum()), column.name, tuple(map(column.answer, codes))))
    count, name, results = max(found, default=(0, "", ()))
    return Condition(column=name, operator="=", values=results) if count and not asked.as_is else None
