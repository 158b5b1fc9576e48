"""Reads typed text as a codeword, a guess at one, or a number of guesses."""

from engine.codes.digits import ALLOWANCES
from engine.errors import Refusal, require_between
from engine.phrases import N_
from engine.spelling import LIGATURES, keys, plain_forms, spelled_out
from engine.text import WORD_LENGTHS, as_number, as_word
from engine.words.lists import DICTIONARIES, DICTIONARY_LENGTHS
from engine.words.screen import Screen

SPARE_GUESSES = 6
"""How many more guesses than a codeword has letters are suggested to its setter."""


def parse_codeword(text: str) -> str:
    """Read typed text as a codeword, in lower case and with its accents."""
    return _of_length(_letters(text), WORD_LENGTHS)


def parse_dictionary_word(text: str, screen: Screen) -> str:
    """Read typed text as a word of the screen's language: `Baeume` gives `bäume`."""
    typed = _letters(text)
    screen.require_guess(typed)
    if written := screen.words.written(typed):
        screen.require_guess(word := written.lower())
        return _of_length(word, DICTIONARY_LENGTHS)
    if screen.words.is_too_rare(_of_length(typed, DICTIONARY_LENGTHS)):
        raise Refusal("That word is too rare for your opponent to know. Try a more common one.")
    raise Refusal(
        "That is not in my dictionary ({language}). Check its spelling, or try another word.",
        language=DICTIONARIES[screen.language].name,
    )


def parse_word_guess(text: str, secret: str, screen: Screen | None = None) -> str:
    """Read a guess: one letter without its accent, or a whole word of the secret's length."""
    word = as_word(text)
    if word is None:
        raise Refusal(
            "A guess has only the letters A to Z, with no digits, spaces or other signs. "
            "Try one letter or the whole word."
        )
    if len(word) == 1:
        return keys(word)
    in_full = spelled_out(word)
    if in_full == spelled_out(secret) or keys(word) == keys(secret):
        return secret
    if len(word) == len(secret):
        return word
    # With a ligature spelt out, as `ss` for `ß`, a word of another length may be the secret. A
    # wrong word of that kind must cost a guess too, or a player could try such words for free.
    spells_one_out = any(pair in in_full for pair in LIGATURES.values())
    if len(in_full) == len(secret) or (spells_one_out and len(in_full) == len(spelled_out(secret))):
        return in_full
    if screen and DICTIONARIES[screen.language].umlauts_apart:
        written = screen.words.written(word)
        if written is None and word in plain_forms(secret):
            return secret
        if written and len(written) == len(secret):
            return parse_word_guess(written, secret)
    raise Refusal(
        "The codeword has {length} letters. Guess one letter, or all {length}.", length=len(secret)
    )


def parse_allowance(text: str) -> int:
    """Read the number of guesses that a setter allows."""
    number = as_number(text) or 0
    message = N_("The number of guesses must be a whole number from {least} to {most}.")
    require_between(number, ALLOWANCES, message)
    return number


def suggested_allowance(codeword: str) -> int:
    """A fair number of guesses for this word."""
    return len(codeword) + SPARE_GUESSES


def allowances_to_offer(codeword: str) -> list[int]:
    """A few numbers of guesses for a setter to tap, from tight to generous."""
    return [suggested_allowance(codeword) + step for step in (-4, -2, 0, 3)]


def _letters(text: str) -> str:
    word = as_word(text)
    if word is None:
        raise Refusal(
            "A codeword has only the letters A to Z, with no digits, spaces or other signs. "
            "Try another."
        )
    return word


def _of_length(word: str, lengths: range) -> str:
    if len(word) not in lengths:
        raise Refusal(
            "A codeword has {least} to {most} letters. Try another.",
            least=lengths[0],
            most=lengths[-1],
        )
    return word
