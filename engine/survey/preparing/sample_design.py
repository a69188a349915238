"""How the rows were sampled: their weights, strata and clusters, and how many people each stands for."""

import numpy as np

from engine import limits
from engine.dataset import Array, Design
from engine.errors import UserError
from engine.messages import Message
from engine.remarks import Remark
from engine.survey.choices import Preparation
from engine.survey.preparing.levels import codes_of
from engine.survey.table import BLANK, Survey
from engine.survey.wordings import remark


def weights_of(survey: Survey, preparation: Preparation) -> Array | None:
    """Each row's weight. A row whose weight is zero or missing stands for nobody."""
    if not preparation.weight:
        return None
    weights = _amounts(survey, preparation, preparation.weight)
    if weights is None or not weights.any():
        wrong = Message(
            '"{column}" cannot be the weights, which are numbers and never negative: '
            "correct it, or choose another column or none."
        )
        raise UserError(wrong.given(column=preparation.weight), "weight")
    return weights


def counts_of(survey: Survey, preparation: Preparation) -> Array:
    """How many respondents each row stands for."""
    if not preparation.count:
        return np.ones(survey.rows, np.int64)
    counts = _amounts(survey, preparation, preparation.count)
    if counts is None or (counts % 1).any() or not counts.any():
        wrong = Message(
            '"{column}" cannot count the respondents in each row, as it does not hold whole numbers from 0: '
            "choose another column or none."
        )
        raise UserError(wrong.given(column=preparation.count), "count")
    if counts.sum() > limits.MAX_ROWS:
        many = Message(
            '"{column}" counts more respondents than the limit of {most}: '
            "if it holds sampling weights, choose it as the weights instead."
        )
        raise UserError(many.given(column=preparation.count, most=limits.MAX_ROWS), "count")
    return counts.astype(np.int64)


def design_of(survey: Survey, preparation: Preparation, rows: Array) -> tuple[Design, list[Remark]]:
    """The design of these rows of the file, and what to say of it. They keep the whole survey's units."""
    weights, strata = weights_of(survey, preparation), np.zeros(survey.rows, np.int64)
    if preparation.stratum:
        strata = np.unique(survey.named[preparation.stratum].codes, return_inverse=True)[1]
    remarks = [remark("weighted", column=preparation.weight) if preparation.weight else remark("no-weights")]
    if preparation.count:
        remarks.append(remark("counted", column=preparation.count))
    clusters, units = None, np.bincount(strata, counts_of(survey, preparation)).astype(np.int64)
    if preparation.cluster:
        clusters, units = _clusters(survey, preparation.cluster, strata, rows)
        remarks.append(remark("clusters", column=preparation.cluster, count=int(clusters.max()) + 1))
    if preparation.complete_rows or not (preparation.weight or preparation.stratum or preparation.cluster):
        return Design(clusters=clusters), remarks
    merged = _merged_strata(units)
    touched, own = np.unique(merged[strata[rows]], return_inverse=True)
    if preparation.stratum:
        remarks.append(remark("strata", column=preparation.stratum, count=len(touched)))
    if len(units) > 1 and (lonely := int(np.count_nonzero(units == 1))):
        remarks.append(remark("lonely-strata", count=lonely))
    design = Design(
        weights=None if weights is None else weights[rows],
        strata=own if len(touched) > 1 else None,
        clusters=clusters,
        units=np.bincount(merged, units).astype(np.int64)[touched],
    )
    return design, remarks


def _amounts(survey: Survey, preparation: Preparation, name: str) -> Array | None:
    """Each row's number, with 0 for a gap, or None if any is a word or negative.

    A guess that 99 means "missing" is not taken, since it is as good a weight as any.
    """
    column = survey.named[name]
    of_code = np.concatenate([[0], column.numbers, np.full(len(column.words), -1)])
    missing = codes_of(column, preparation.choice(name).missing_codes)
    of_code[[code for code in missing if of_code[code] < 0 or code in column.declared_missing]] = 0
    return None if (of_code < 0).any() else of_code[column.codes]


def _clusters(survey: Survey, name: str, strata: Array, rows: Array) -> tuple[Array, Array]:
    """The cluster of each of `rows`, and how many the survey has in each stratum.

    Numbers may start again in each stratum. A row whose cluster is blank is a cluster of its own.
    """
    column = survey.named[name]
    clusters, blank = strata * column.size + column.codes, column.codes == BLANK
    clusters[blank] = -1 - np.arange(blank.sum())
    sampled = ~blank
    sampled[rows] = True
    one_of_each = np.unique(clusters[sampled], return_index=True)[1]
    units = np.bincount(strata[sampled][one_of_each], minlength=strata.max() + 1)
    return np.unique(clusters[rows], return_inverse=True)[1], units


def _merged_strata(units: Array) -> Array:
    """A stratum of one unit shows no variation, so it joins the next, which errs towards wider ranges."""
    merged, number, held = np.zeros(len(units), np.int64), 0, 0
    for stratum, count in enumerate(units):
        merged[stratum], held = number, held + count
        if held >= 2:
            number, held = number + 1, 0
    return np.minimum(merged, max(number - 1, 0))
