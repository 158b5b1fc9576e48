"""The catalogues hold every sentence in the code, whole, and a usable translation of each."""

import ast
import io
import pickle
import re
from collections import Counter
from datetime import date

import pytest
from babel.messages.pofile import read_po

from bot.ui.text import catalogues as loaded
from bot.ui.text.catalogues import catalogue_file, fault, language, supported, translated
from engine import Refusal
from engine.words.lists import LANGUAGES
from scripts import catalogues


def test_the_template_and_catalogues_are_up_to_date():
    stale = [path.name for path, new in catalogues.up_to_date().items() if path.read_bytes() != new]
    assert stale == [], "run `make catalogues`"


@pytest.mark.parametrize(
    ("source", "text", "context"),
    [
        ('t("One " "line")', "One line", None),
        ("""f"### {reply.t('Title')}" """, "Title", None),
        ('Phrase(N_("Later"), fields)', "Later", None),
        ('raise Refusal("No {digit}", digit=first(code))', "No {digit}", None),
        ('plural("One", "Many", len(digits))', ("One", "Many"), None),
        ('t.plural("One", "Many", game.state_as(View).solved, a=b(t))', ("One", "Many"), None),
        ('t.within("game mode", "Score")', "Score", "game mode"),
    ],
)
def test_each_way_to_write_a_sentence_is_extracted(source, text, context):
    assert list(catalogues.sentences(source)) == [(text, context)]


def test_no_two_plurals_share_a_singular_and_none_is_also_a_plain_sentence():
    found = {
        each
        for path in catalogues.sources()
        for each in catalogues.sentences(path.read_text("utf-8"))
    }
    keys = Counter((forms(text)[0], context) for text, context in found)
    assert [key for key, count in keys.items() if count > 1] == []


def test_no_sentence_is_put_together_before_it_is_translated():
    glued = [
        f"{path.name}:{call.lineno}"
        for path in catalogues.sources()
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", getattr(call.func, "attr", None)) in catalogues.KEYWORDS
        and any(isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp) for text in call.args[:2])
    ]
    assert glued == []


@pytest.mark.parametrize("text", ["any text", "{braces} and 100%s", ""])
def test_a_refusal_without_fields_is_any_text(text):
    assert (str(Refusal(text)), Refusal(text).args) == (text, (text,))


def test_a_refusal_keeps_its_template_and_reads_as_english():
    refusal = pickle.loads(pickle.dumps(Refusal("Type {digits} digits.", digits=4)))
    assert str(refusal) == "Type 4 digits."
    assert refusal.phrase.template == "Type {digits} digits."
    assert refusal.phrase.fields == {"digits": 4}


def catalogue(code):
    with catalogue_file(code) as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_every_message_has_a_usable_translation(code):
    messages = catalogue(code)
    assert {m.id: why for m in messages if m.id and (why := fault(m, messages))} == {}


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_translations_keep_the_markdown_and_the_commands(code):
    def marks(text):
        return sorted(re.findall(r"\*\*|`|(?m:^#+ |^-# )|(?<![\w}])/[a-z]+", text))

    changed = [
        message.id
        for message in catalogue(code)
        if message.id
        and any(marks(form) != marks(forms(message.id)[-1]) for form in forms(message.string))
    ]
    assert changed == []


@pytest.mark.parametrize(
    "entry",
    [
        'msgid "Other"\nmsgstr "Anders"',
        'msgid "Hi {name}"\nmsgstr ""',
        'msgid "Hi {name}"\nmsgstr "Hallo"',
        'msgid "Hi {name}"\nmsgstr "Hallo {name} {more}"',
        'msgid "Hi {name}"\nmsgstr "Hallo {name.upper}"',
        'msgid "Hi {name}"\nmsgstr "Hallo {name:d}"',
        'msgid "Hi {name}"\nmsgstr "Hallo {name"',
        '#, fuzzy\nmsgid "Hi {name}"\nmsgstr "Hallo {name}"',
    ],
)
def test_a_faulty_translation_is_shown_in_english(entry):
    t = translated("de", read_po(io.StringIO(f'{entry}\n\nmsgid "Yes"\nmsgstr "Ja"'), "de"))
    assert (t("Hi {name}", name="Bob"), t("Yes")) == ("Hi Bob", "Ja")


def test_a_catalogue_that_cannot_be_read_means_english(monkeypatch, caplog):
    monkeypatch.setattr(loaded, "_loaded", {"en": language("en")})
    monkeypatch.setattr(loaded, "catalogue_file", lambda code: io.BytesIO(b'msgid "\xff"'))
    assert language("de")("Guess") == "Guess"
    assert "cannot be read" in caplog.text


@pytest.mark.parametrize(
    ("locale", "ours"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt-BR"), ("en-GB", "en"), ("ja", "en")],
)
def test_discords_languages_map_to_ours(locale, ours):
    assert supported(locale) == ours


@pytest.mark.parametrize(
    ("code", "number", "day", "zero_is_singular"),
    [
        ("en", "362,880", "5 March", False),
        ("es", "362.880", "5 de marzo", False),
        ("pt-BR", "362.880", "5 de março", False),
        ("de", "362.880", "5. März", False),
        ("fr", "362\u202f880", "5 mars", True),
    ],
)
def test_numbers_dates_and_plurals_follow_the_language(code, number, day, zero_is_singular):
    t = language(code)
    assert t("{a} {b}", a=362880, b=date(2026, 3, 5)) == f"{number} {day}"
    zero, one, two = (t.plural("{count} digit", "{count} digits", n)[1:] for n in range(3))
    assert one != two
    assert zero == (one if zero_is_singular else two)


def test_the_first_of_a_month_is_an_ordinal_where_people_write_one():
    written = [language(code).day(date(2026, 3, 1)) for code in ("fr", "pt-BR", "es")]
    assert written == ["1er mars", "1º de março", "1 de marzo"]
