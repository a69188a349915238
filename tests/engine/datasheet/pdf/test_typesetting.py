from hypothesis import given
from hypothesis import strategies as st

from engine.datasheet.pdf import fonts
from engine.datasheet.pdf.typesetting import Style, one_line, runs, width_of, wrap

STYLE = Style(9)
AGE, SCHOOLING = "العمر", "التعليم"


def pieces(text):
    return [run.text.strip() for run in runs(one_line(text), False) if run.text.strip()]


def glyph_names(text):
    shaped = [run for run in runs(one_line(text), False) if run.glyphs]
    return [fonts.shaper(run.font).glyph_to_string(glyph) for run in shaped for glyph, _, _ in run.glyphs]


def test_hindi_puts_the_short_i_first_and_joins_conjuncts_even_beside_latin():
    names = glyph_names("q1_शिक्षा")
    assert pieces("q1_शिक्षा") == ["q1_", "शिक्षा"]
    assert len(names) == 4
    assert names[0].startswith("ivowelsign")
    assert names[1:3] == ["shadeva", "kassadeva"]


def test_arabic_letters_join_and_run_leftwards():
    assert glyph_names("نعم") == ["uniFEE2", "uniFECC", "uniFEE7"]  # final meem, medial ain, initial noon


def test_arabic_marks_and_joiners_stay_with_their_letters():
    for word in ("ذهبتِ", "مُعَلِّم", "می\u200cخواهم"):
        assert pieces(word) == [fonts.visible(word)]


def test_numbers_in_arabic_text_keep_their_order():
    assert pieces(f"{AGE} 15 ۱۲۳ {SCHOOLING}") == [SCHOOLING, "۱۲۳", "15", AGE]


def test_an_arrow_between_arabic_names_still_points_at_the_effect():
    assert pieces(f"{AGE} → {SCHOOLING}") == [AGE, "→", SCHOOLING]


def test_an_arabic_team_name_does_not_reorder_the_date():
    assert pieces(f"{SCHOOLING} {SCHOOLING} · 9 May 2026")[-1] == "· 9 May 2026"


@given(st.text(st.sampled_from("W i_\nशिक्षाعمرِé́Ж→<\u2066\u200c\x00教"), max_size=80), st.integers(40, 200))
def test_wrapping_fits_the_width_and_loses_no_letter(text, width):
    lines = wrap(text, STYLE, width)
    expected = fonts.visible(text).replace("教", fonts.REPLACEMENT)
    assert "".join("".join(line.text for line in lines).split()) == "".join(expected.split())
    assert all(width_of(line, STYLE) <= width + 1 or len(line.text.split()) == 1 for line in lines)


def test_a_long_word_is_broken_and_a_long_text_is_cut_with_an_ellipsis():
    lines = wrap("W" * 80, STYLE, 100, most=2)
    assert len(lines) == 2
    assert lines[-1].text.endswith("…")
    assert all(width_of(line, STYLE) <= 100 for line in lines)
