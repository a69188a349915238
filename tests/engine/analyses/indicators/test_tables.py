"""Indicator tables, from a file to their figures and their datasheet."""

from dataclasses import replace
from datetime import date
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.optimize import linprog

from engine.analyses.indicators.analysis import INDICATORS
from engine.analyses.indicators.protection import Coded, protected
from engine.dataset import Design
from engine.datasheet.pdf.document import render_pdf
from engine.estimate.domains import DomainLevels, Domains
from engine.estimate.outcome import Outcome
from engine.estimate.variance import TaylorVariance
from engine.output import changes
from engine.output.compose import compose
from engine.request.assembling import prepared_for
from engine.request.model import Request
from engine.request.specifying import study_of
from engine.study.comparing import compared, revision_of
from engine.study.findings import Findings
from engine.support.errors import UserError


@pytest.fixture
def described(tmp_path):
    def describe(rows, indicators, groupings=(), **options):
        pd.DataFrame(rows).to_csv(path := tmp_path / "survey.csv", index=False)
        request = Request(command="describe").with_file(path)
        request = request.given(indicators=indicators, groupings=groupings, **options)
        spec, dataset = study_of(request, prepared_for(request, request.data.opened()))
        (task,) = next(INDICATORS.stages(spec, {}, {})).tasks
        found = INDICATORS.findings(spec, {task.key: task.function(spec, dataset, *task.arguments)}, {})
        describe.findings = Findings(spec, "0", date.today(), True, 0, found={"indicators": found})
        describe.sheet = compose(describe.findings)
        keys = ["indicator", "answer", "group", "round"]
        written, texts = BytesIO(INDICATORS.files(spec, found, {})["indicators.csv"]), [*keys, "mark"]
        table = pd.read_csv(written, dtype=dict.fromkeys(texts, str)).fillna(dict.fromkeys(texts, ""))
        return table.set_index(keys).sort_index()

    return describe


def with_cases(**groups):
    """Each group as its numbers of Yes and No."""
    rows = [(name, a) for name, (yes, no) in groups.items() for a in ["Yes"] * yes + ["No"] * no]
    return pd.DataFrame(rows, columns=["Zone", "Fever"]).sample(frac=1, random_state=0)


def levels_of(groups, count, design, answers=None, amounts=None):
    variance = TaylorVariance(design, len(groups))
    scale, size = ("amount", 1) if answers is None else ("share", answers.max() + 1)
    return DomainLevels(Domains(groups, count, variance), variance.weights, scale, answers, size, amounts)


@pytest.mark.parametrize("clustered", [True, False])
@pytest.mark.parametrize("count", [3, 12])
def test_each_group_is_as_if_it_were_estimated_alone(clustered, count):
    rng, village = np.random.default_rng(0), np.repeat(np.arange(40), 15)
    units = np.full(4, 10 if clustered else 150)
    design = Design(rng.uniform(1, 4, 600), village // 10, village if clustered else None, units)
    groups, answers = rng.integers(0, count + 1, 600), rng.integers(0, 3, 600)
    found = levels_of(groups, count, design, answers)
    for group in range(count):
        alone = Outcome(0, 1.0 * (answers == 2), binary=True).level(design, groups == group)
        assert vars(found.ranges(2, np.ones(count)).level(group)) == pytest.approx(vars(alone.level))


def test_in_a_simple_sample_the_tests_are_close_to_the_textbook_ones():
    rng = np.random.default_rng(1)
    groups, answers, amounts = rng.integers(0, 4, 4000), rng.integers(0, 3, 4000), rng.normal(size=4000)
    pearson = stats.chi2_contingency(pd.crosstab(groups, answers)).pvalue
    anova = stats.f_oneway(*(amounts[groups == group] for group in range(4))).pvalue
    found = [levels_of(groups, 4, Design(), *each) for each in ((answers,), (None, amounts))]
    assert [each.p_value(np.ones(4, bool)) for each in found] == pytest.approx([pearson, anova], abs=0.01)


def test_alike_groups_of_whole_clusters_are_seldom_said_to_differ():
    village, p_values = np.repeat(np.arange(60), 12), []
    for rng in map(np.random.default_rng, range(300)):
        answers = 1 * (rng.random(720) < rng.beta(1, 4, 60)[village])
        found = levels_of(village % 4, 4, Design(rng.uniform(1, 3, 720), None, village), answers)
        p_values.append(found.p_value(np.ones(4, bool)))
    assert 0.02 < np.mean(np.array(p_values) < 0.05) < 0.09


def test_figures_on_few_people_are_marked_and_none_has_a_range_of_no_width(described):
    rows = with_cases(A=(12, 12), B=(12, 13), C=(24, 25), D=(25, 25), E=(0, 60))
    table = described(rows, ["Fever"], ["Zone"]).loc["Fever", "Yes"].droplevel("round")
    assert table["mark"].tolist() == ["", "too-few", "few", "few", "", ""]
    assert table.loc["A", ["estimate", "low", "standard_error"]].isna().all()
    assert table.loc["E", "high"] == pytest.approx(stats.binomtest(0, 60).proportion_ci().high, rel=1e-4)
    printed = [row[1] for row in described.sheet.sections[0].blocks[1].rows[2:]]
    assert printed == ["*", "(48.0%)", "(49.0%)", "50.0%", "0.0%"]


def test_a_small_count_takes_another_with_it_and_blurs_the_test(described):
    table = described(with_cases(A=(2, 98), B=(20, 60), C=(90, 110)), ["Fever"], ["Zone"])
    assert table.loc["Fever", "Yes"]["mark"].tolist() == ["", "withheld", "withheld", ""]
    assert table["p_value"].isna().all()
    assert table["p_under"].max() == 0.001


def test_a_few_people_with_no_group_cannot_be_counted(described):
    table = described(with_cases(A=(131, 169), B=(200, 200), **{"": (1, 1)}), ["Fever"], ["Zone"])
    rough = table.loc["Fever", "Yes", "A", ""]
    assert (rough["mark"], rough["estimate"]) == ("rounded", 0.44)
    assert rough[["respondents", "standard_error", "design_effect"]].isna().all()


@pytest.mark.parametrize("seed", range(6))
def test_no_small_count_follows_from_all_the_tables_together(seed):
    """A reader who knows how districts make regions, and grades a diagnosis, solves for the whole table."""
    rng = np.random.default_rng(seed)
    district, grade = rng.integers(0, 6, 400), rng.choice(3, 400, p=[0.75, 0.17, 0.08])
    of_grade, of_district = [np.arange(3), np.array([0, 1, 1])], [np.arange(6) // n for n in (6, 3, 1)]
    coded = [
        [Coded(each[codes], each.max() + 1) for each in maps]
        for maps, codes in ((of_grade, grade), (of_district, district))
    ]
    known = []
    for (i, g), table in protected(*coded, [2, 1]).items():
        for (answer, group), hidden in np.ndenumerate(table.figures):
            inside = of_district[g] == group
            known += [] if hidden else [np.outer(of_grade[i] == answer, inside).ravel()]
            known += [] if table.respondents[group] else [np.tile(inside, 3)]
    truth, known = np.bincount(grade * 6 + district, minlength=18), np.array(known, float)
    small = np.flatnonzero((truth > 0) & (truth < 5))
    assert len(small)
    for cell in small:
        assert -linprog(-np.eye(18)[cell], A_eq=known, b_eq=known @ truth).fun > 5 - 1e-6


def test_indicators_keep_their_answers_amounts_and_rows(described):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"Source": np.repeat([f"Kind {c}" for c in "abcdefghijklmno"], [1860, *[10] * 14])})
    rows = rows.assign(Height=rng.normal(160, 8, 2000).round(1), Children=rng.poisson(1, 2000), Asked="Yes")
    rows.loc[rng.random(2000) < 0.5, ["Height", "Children", "Asked"]] = None
    table = described(rows, list(rows))["estimate"]
    assert table["Source"].tolist() == [0.93, *[0.005] * 14]
    assert table["Asked"].tolist() == [1]
    for name in ("Height", "Children"):
        assert table[name].tolist() == pytest.approx([rows[name].mean()])


def test_each_indicator_has_the_weight_of_its_subsample_or_says_why_not(described):
    rng = np.random.default_rng(0)
    tested = rng.random(600) < 0.4
    rows = pd.DataFrame({"Age": rng.integers(15, 80, 600), "sampling_weight": rng.uniform(1, 9, 600)})
    rows["Glucose"] = np.where(tested, rng.normal(90, 9, 600).round(1), np.nan)
    rows["lab_sampling_weight"] = tested * rng.uniform(1, 9, 600)
    table = described(rows, ["Age", "Glucose"])
    assert table["weight"].tolist() == ["sampling_weight", "lab_sampling_weight"]
    own = np.average(rows["Glucose"][tested], weights=rows["lab_sampling_weight"][tested])
    assert table["estimate"].iloc[1] == pytest.approx(own)
    described(rows, ["Glucose"], weight_column="sampling_weight")
    assert "lab_sampling_weight" in described.sheet.alerts[0]


def test_rounds_are_in_order_of_time_and_give_a_change(described):
    cases = {"Endline": (30, 20), "Baseline": (60, 40), "Midline": (50, 30)}
    rows = pd.concat(
        with_cases(A=(a, 100 - a), B=(b, 100 - b)).assign(Round=name) for name, (a, b) in cases.items()
    )
    table = described(rows, ["Fever"], ["Zone"], round_column="Round")
    change = table.loc["Fever", "Yes", "A", "Endline"][["change", "change_low", "change_high"]]
    assert change.tolist() == pytest.approx([-0.3, -0.422, -0.163], abs=0.005)  # Newcombe's interval
    assert described.sheet.summary.blocks[0].rows[0][1] == "25.0%"
    assert render_pdf(described.sheet).startswith(b"%PDF")


def test_a_column_that_nobody_answered_is_refused(described):
    with pytest.raises(UserError, match='Nobody answered "Cough"'):
        described(with_cases(A=(40, 40)).assign(Cough=None), ["Fever", "Cough"])


def test_a_revision_sets_each_indicator_beside_the_earlier_one_unless_it_is_marked(described):
    rows = with_cases(A=(2, 98), B=(20, 80))
    described(rows, ["Fever"])
    earlier, printed = described.findings, []
    for zone in "BA":
        described(rows, ["Fever"], where=[f"Zone = {zone}"])
        revision = revision_of("earlier", earlier, (now := described.findings).specification)
        section = changes.build(replace(now, changes=compared(revision, now)))
        printed += [[cell.split(" (")[0] for cell in row] for row in section.blocks[-1].rows]
    assert printed == [["Fever: Yes", "11.0%", "20.0%"], ["Fever: Yes", "11.0%", "–"]]
