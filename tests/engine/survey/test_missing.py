import pytest

from engine.survey.preparing.missing import missing_codes
from tests.engine.survey.made_up import drawn

AGES = drawn(range(18, 81))


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([*AGES, -1], ("-1",)),
        ([*AGES, -999, -88], ("-999", "-88")),
        ([*AGES, 999], ("999",)),
        ([*AGES, *[99] * 20], ("99",)),
        ([*AGES, 98], ()),
        ([*drawn(range(15, 50)), 98], ()),
        ([*drawn(range(60, 98)), 98, 98, 99], ()),
        ([*drawn(range(3000)), 999, 999], ()),
        (drawn([1, 2, 7, 9]), ("7", "9")),
        (drawn([1, 2, 3, 4, 5, 98, 99]), ("98", "99")),
        (drawn(range(1, 10)), ()),
        ([*drawn(range(6)), 9], ()),
        (drawn([-1, 0, 1]), ()),
        (drawn([-1, 1]), ()),
        (drawn([-2, -1, 1, 2]), ()),
        (drawn(range(-3, 4)), ()),
        ([-3, -2, -2, *[-1] * 5, *drawn(range(25))], ()),
        ([*drawn([-1.5, -0.2, 0.4, 2.1]), -999], ("-999",)),
        ([*AGES, "NA", ".", "#N/A"], ("#N/A", ".", "NA")),
        (drawn(["yes", "no", "n/a"]), ("n/a",)),
        (drawn(["None", "Some"]), ()),
        (drawn(["EU", "AF", "NA"]), ()),
        (drawn(["yes", "no", "NA", ""]), ()),
        (drawn(["+", "-"]), ()),
    ],
)
def test_codes_are_missing_only_on_clear_evidence(survey_of, values, codes):
    assert missing_codes(survey_of({"a": values, "b": ["x"] * len(values)}).columns)[0].codes == codes


def test_a_code_that_is_clear_elsewhere_settles_a_doubtful_column(survey_of):
    columns = {"age": [-1, *AGES[1:]], "smokes": [-1] * 4 + drawn([0, 1], 296), "change": drawn([-1, 0, 1])}
    assert [own.codes for own in missing_codes(survey_of(columns).columns)] == [("-1",), ("-1",), ()]
