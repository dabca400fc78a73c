import re
from functools import cache

import polib
import pytest
from pdf_reading import ENGINES, read_pdf

import genpuzzle
from genpuzzle import Settings, Style
from genpuzzle.puzzle.game import game_names
from genpuzzle.puzzle.words import plain_letters, shows_word, stock_words
from genpuzzle.resources import TEMPLATES
from genpuzzle.sheets.documents import lesson_document, player_document
from genpuzzle.sheets.markup import unusual_characters
from genpuzzle.sheets.press import FOOTER, MARGIN, Press

WORDING = TEMPLATES / "wording"
LANGUAGES = ["en", "da", "de", "es", "fr", "it"]
DOMAINS = sorted(path.stem for path in WORDING.glob("en/*.po"))


def messages(language, domain):
    catalogue = polib.pofile(WORDING / language / f"{domain}.po")
    return {entry.msgid: list(entry.msgstr_plural.values()) or [entry.msgstr] for entry in catalogue}


def shape(forms):
    return len(forms), set(re.findall(r"\{\w+\}", forms[-1])), forms[-1].count("\n")


@cache
def wordiest_puzzle():
    return genpuzzle.generate(Settings(word="BOUQUET", level="hard", invent_codons=True, mutations="2-3"), 1)


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("domain", DOMAINS)
def test_a_translation_is_complete_and_says_who_wrote_it(language, domain):
    english, translated = messages("en", domain), messages(language, domain)
    assert {key: shape(forms) for key, forms in translated.items()} == {
        key: shape(forms) for key, forms in english.items()
    }
    texts = [text for forms in translated.values() for text in forms]
    assert all(text and text.count("**") % 2 == 0 for text in texts)
    assert domain == "play" or unusual_characters("".join(texts)) == []
    assert "model-written" in (WORDING / language / f"{domain}.po").read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("engine", ENGINES)
def test_no_language_overflows_the_shortest_paper(tmp_path, language, engine):
    style = Style(lang=language, paper="letter", mrna=True, hints=True, lesson_plan=True)
    for path in genpuzzle.save(wordiest_puzzle(), tmp_path, "pdf", style=style, engine=engine):
        for page in read_pdf(path):
            assert page.margin() >= 7.9
            if "cm" not in page.text:  # a text page, whose foot holds only its number
                foot = [glyph.character for glyph in page.glyphs if glyph.y > page.height - MARGIN - FOOTER]
                assert re.fullmatch(r"\d+/\d+", "".join(foot))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_usual_puzzle_takes_four_pages_and_its_lesson_plan_one(language, paper):
    press, puzzle = Press(Style(lang=language, paper=paper)), genpuzzle.generate(Settings(word="GENE"), 1)
    assert (len(player_document(press, puzzle)), len(lesson_document(press, [puzzle]))) == (4, 1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_stock_words_need_no_special_codon_and_stand_nowhere_in_the_text(language):
    texts = [form for domain in DOMAINS for forms in messages(language, domain).values() for form in forms]
    printed = {plain_letters(word) for text in texts for word in re.findall(r"\w+", text)}
    words = stock_words(None, language, 0)
    assert [word for word in words if word in printed or set(word) & set("BJOUXZ")] == []
    assert len(words) >= 40


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_title_shows_the_word_that_teachers_try_first(language):
    titles = map(Press(Style(lang=language)).title, game_names())
    assert [title for title in titles if shows_word(title, "GENE") or shows_word(title, "GEN")] == []
