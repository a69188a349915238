import itertools
import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.support.errors import UserError
from engine.support.messages import speaking
from engine.survey.assembly import Assembly
from engine.survey.expressions.mistakes import MOST_CHARACTERS
from engine.survey.expressions.writing import written
from engine.survey.guessing.conditions import rows_matching
from engine.survey.guessing.proposals import propose
from engine.survey.opening import read_survey
from engine.survey.remarks import said
from engine.survey.settling.assembly import assembled
from engine.survey.settling.definitions import (
    as_prepared,
    carried,
    define,
    spelt_out,
    with_conditions,
)
from engine.survey.settling.encoding import encode
from engine.survey.settling.record import definition_remarks
from engine.survey.showing.overview import PreparationOverview

TABLE = """a,b,wash/q7,Home region,ticked,born,seen
1,2,Yes,North,Yes,2020-01-31,2020-03-30 10:15:00
4,,No,"South, far",No,2020-01-15,2021-01-15 09:00:00
,0,,,Yes,,2020-01-01 08:00:00
2.5,-1.5,Don't know,East,No,2020-03-01,2020-02-28 23:59:00
"""


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    heading, rows = TABLE.split("\n", 1)
    path = tmp_path_factory.mktemp("table") / "table.csv"
    path.write_text(f"{heading}\n{rows * 15}")
    return read_survey(path)


def answers(survey, count=4):
    column = survey.columns[-1]
    return "|".join(column.answer(code) for code in column.codes[:count])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b * 2", "5|||-0.5"),
        ("-a^2 - 1 - 1", "-3|-18||-8.25"),
        ("a / b", "0.5|||-1.6666666667"),
        ("1 / b", "0.5|||-0.6666666667"),
        ("b ^ 0", "1||1|1"),
        ("round(a)", "1|4||3"),
        ("round(log(b), 2)", "0.69|||"),
        ("a * 0,1 + 0.2 = 0.3", "Yes|No||No"),
        ("a > b", "No|||Yes"),
        ("a + b in (3, 7)", "Yes|||No"),
        ("1 < a <= 4", "No|Yes||Yes"),
        ("a < 2 and b > 0", "Yes|No|No|No"),
        ("a > 3 or b = 0", "No|Yes|Yes|No"),
        ("not a between 2 and 3", "Yes|Yes||No"),
        ("a is blank or b is not blank", "Yes|No|Yes|Yes"),
        ("wash/q7 + ticked", "2|0||"),
        ("wash/q7 = Yes", "Yes|No||No"),
        ("count(wash/q7, ticked, a > 3)", "2|1||"),
        ("any(wash/q7, ticked)", "Yes|No|Yes|"),
        ("sum(a,b,1)", "4|||2"),
        ("mean(a; b; 1,5)", "1.5|||0.8333333333"),
        ("max(a, b) - min(a, b)", "1|||4"),
        ('if(a < 2, "Low", if(a < 3, "Middle", "High"))', "Low|High||Middle"),
        ("if(b is blank, 0, b)", "2|0|0|-1.5"),
        ("if(a > 2, Yes, blank)", "|Yes||Yes"),
        ("if(home region = North, 1, 2)", "1|2||2"),
        ('if(ticked, Home region, "Other")', "North|Other||Other"),
        ("Home region = South, far or a = 1", "Yes|Yes||No"),
        ("Home region = North or East", "Yes|No||Yes"),
        ('"Home region" not in (North, "South, far")', "No|No||Yes"),
        ("days(born, seen)", "59|366||-2"),
        ("months(born, seen)", "1|12||0"),
        ('months("2019-12-31", born)', "1|0||2"),
    ],
)
def test_hand_worked_values_which_survive_saving_and_retyping(survey, text, expected):
    defined = define(survey, "new", text)
    assert answers(defined) == expected
    saved = Assembly.model_validate_json(defined.assembly.model_dump_json())
    assert answers(assembled(survey, saved)) == expected
    assert answers(define(survey, "new", written(spelt_out(defined)[0].formula))) == expected
    with speaking("fr"):
        assert "new" in str(said(definition_remarks(defined)[0]))


def test_a_gap_gives_a_gap_unless_the_rest_settles_it(survey_of):
    pairs = list(itertools.product(["No", "", "Yes"], repeat=2))
    survey = survey_of({"p": [p for p, _ in pairs] * 6, "q": [q for _, q in pairs] * 6, "n": range(54)})
    for joint, pick in (("and", min), ("or", max)):
        expected = "|".join(pick(pair, key=["No", "", "Yes"].index) for pair in pairs)
        assert answers(define(survey, "new", f"p {joint} q"), 9) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a + tiked", r'did you mean "ticked".*a \+ ►tiked◄'),
        ("a + * b", r"cannot be read.*►\*◄"),
        ("(a + b", "never closed"),
        ("Home region = Nort", 'Nobody answered "Nort".*►Nort◄'),
        ("Home region + 1", "holds words"),
        ("a and b", "neither yes nor no"),
        ("log(a, b)", r"like log\(Income\)"),
        ("days(a, born)", "not a date"),
        ("a * 1,500", "two ways"),
        ("mean(a)", "one value to work on"),
        ("1 + 1", "names no column"),
        ("__import__('os').getcwd()", "cannot be read"),
        ("(" * 21 + "a" + ")" * 21, "limit of 20"),
        ("-" * 300 + "a", "limit of 20"),
        ("a" + "^a" * 150, "limit of 20"),
        ("a" + " " * MOST_CHARACTERS, "limit of 4,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_pointed_at(survey, text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        define(survey, "new", text)
    assert refusal.value.field == "define"


SPELT = """a b wash/q7 ticked born seen North Yes blank 0 1 2,5 1e308 + - * / ^ = != < >= in is between and or
not ( ) , ; " ' "East" "2020-01-01" if( log( round( sum( min( count( any( days( months( score( é \0"""
FORMULAS = st.recursive(
    st.sampled_from(["a", "b", "ticked", "Home region", '"East"', "blank", "Yes", "2", "1e99", "born"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "/", "^", "=", "<", "or"]), inner)
        | st.builds(
            "{}({})".format,
            st.sampled_from(["if", "round", "not ", "max", "count", "score", "days"]),
            st.lists(inner, min_size=1, max_size=3).map(", ".join),
        )
    ),
    max_leaves=6,
)


@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)), derandomize=True, deadline=None, database=None
)
@given(st.lists(st.sampled_from(SPELT.split()), max_size=9).map(" ".join) | st.text(max_size=20) | FORMULAS)
def test_any_text_gives_a_column_or_one_sentence(survey, text):
    try:
        defined = define(survey, "new", text)
    except UserError as refusal:
        assert str(refusal)
        return
    assert np.isfinite(defined.columns[-1].numbers).all()
    again = define(survey, "new", written(spelt_out(defined)[0].formula))
    assert answers(again) == answers(defined)


def test_who_is_studied_may_be_any_expression(survey):
    wider, where = with_conditions(survey, ["a > 0 and (b < 0 or Home region = North)"])
    assert rows_matching(wider, where)[:4].tolist() == [True, False, False, True]


def test_an_answer_that_is_no_amount_does_not_silently_become_a_gap(survey_of):
    survey = survey_of({"minutes": [*range(1, 61), *["On the premises"] * 30], "n": range(90)})
    for text in ("minutes > 30", "minutes * 2"):
        with pytest.raises(UserError, match="On the premises"):
            define(survey, "new", text)
    far = define(survey, "new", 'if(minutes = "On the premises", 0, minutes) > 30')
    assert far.columns[-1].counts().tolist() == [0, 60, 30]


def test_a_score_is_the_first_principal_component_in_fifths_and_is_kept_for_the_next_round(survey_of):
    rng = np.random.default_rng(0)
    wealth = rng.normal(size=500)
    owned = {f"has{n}": (wealth + rng.normal(size=500) > n / 3 - 1).astype(int) for n in range(6)}
    floor = np.array(["Earth", "Wood", "Tiles"])[np.digitize(wealth + rng.normal(size=500), [-0.5, 1])]
    items = {**owned, "land": (5 + wealth + rng.normal(size=500)).round(3), "floor": floor}
    scored = define(survey_of(items), "Wealth", f"score({', '.join(items)})")
    table = np.array([*owned.values(), items["land"], *(floor == each for each in set(floor))]).T
    component = np.linalg.svd((table - table.mean(0)) / table.std(0), full_matrices=False)[0][:, 0]
    ranks = (component * np.sign(component @ wealth)).argsort().argsort()
    assert np.array_equal(scored.columns[-1].codes, 1 + ranks // 100)
    rich = ranks >= 300
    later = carried(survey_of({k: v[rich] for k, v in items.items()}), scored.assembly.definitions[0])
    assert set(later.columns[-1].value_labels.values()) == {"Fourth fifth", "Highest fifth"}


@pytest.fixture
def mothers(survey_of):
    rng = np.random.default_rng(1)
    return survey_of(
        {
            "sons": rng.choice([0, 0, 0, 1, 2, 99], 400),
            "daughters": rng.choice([0, 0, 0, 1, 2, 3], 400),
            "age": rng.integers(15, 50, 400),
            "radio": rng.choice(["No", "Yes"], 400),
            "illness": ["Kuru", *rng.choice(["flu", "malaria"], 399)],
            "latitude": rng.normal(-1.2, 0.1, 400).round(6),
            "longitude": rng.normal(36.8, 0.1, 400).round(6),
        }
    )


def test_an_outcomes_parts_are_never_its_causes(mothers):
    survey = define(define(mothers, "Lost", "sons + daughters > 0"), "Lost a son", "sons > 0")
    survey = define(survey, "Young", "age < 25")
    preparation = propose(survey, "Lost")
    assert {c.name for c in preparation.used} == {"Lost", "age", "radio", "illness"}
    assert "age" not in {c.name for c in propose(survey, "Lost", keep=["Young"]).used}
    with pytest.raises(UserError, match="cannot be its cause"):
        propose(survey, "Lost", keep=["sons"])
    words = [str(said(each)) for each in encode(survey, preparation)[1].remarks]
    assert "“Lost” is Yes where “sons” + “daughters” is over 0." in words


def test_a_definition_follows_its_parts_missing_codes(mothers):
    survey = define(mothers, "Lost", "sons + daughters")
    assert survey.named["Lost"].numbers.max() == 5
    preparation = propose(survey)
    edited = preparation.with_choices(
        [preparation.choice("daughters").but(missing_codes=("3",), edited=True)]
    )
    assert as_prepared(survey, edited).named["Lost"].numbers.max() == 4
    shown, blanked = PreparationOverview.of(survey, edited), as_prepared(survey, edited).named["Lost"]
    assert (
        shown.gaps("Lost") == blanked.counts()[0] > PreparationOverview.of(survey, preparation).gaps("Lost")
    )


def test_a_defined_column_is_as_private_as_its_parts(mothers):
    survey = define(define(mothers, "North", "latitude * 1"), "Common", "illness != Kuru")
    with pytest.raises(UserError, match="map position"):
        propose(survey, "North")
    assert (
        "Kuru" not in survey.assembly.model_dump_json() + encode(survey, propose(survey))[1].model_dump_json()
    )
    assert assembled(mothers, survey.assembly).named["Common"].counts().tolist() == [0, 1, 399]
