from hypothesis import given
from hypothesis import strategies as st

from explorer.draw.lettering import letter, text_width


def test_chinese_is_one_em_wide_and_wraps_anywhere_but_before_a_comma():
    assert text_width("年收入", 16) == 48
    assert letter("单身、离异、已婚", 10, 50).lines == ("单身、离", "异、已婚")


def test_signs_have_the_full_em_that_a_chinese_font_gives_them_but_accented_letters_do_not():
    # As Chromium measures them in Noto Sans CJK SC.
    assert {text_width(sign, 12, bold=False) for sign in "“”‘’≤≥≠±×·…℃①Ⅱ→‰"} == {12}
    assert text_width("é", 12) < 12


def test_words_and_short_asides_stay_whole():
    assert letter("> 206.5 (or missing)", 14, 124).lines == ("> 206.5", "(or missing)")
    assert letter("wage-increase-first-year", 16, 150).lines == ("wage-increase-", "first-year")
    assert letter("east、west、south", 10, 60).lines == ("east、", "west、", "south")


def test_what_does_not_fit_ends_in_an_ellipsis():
    assert letter("一二三四五六七八", 10, 30, most_lines=2).lines == ("一二三", "四五…")


@given(st.text(max_size=400))
def test_any_text_fits_its_room_but_for_the_ellipsis(text):
    lettering = letter(text, 10, 100)
    assert len(lettering.lines) <= 3 and lettering.width <= 110
    assert not any(character < " " for line in lettering.lines for character in line)
