"""A language's words from simplemma and the additions, each with how common it is."""

from collections.abc import Iterator
from io import BytesIO

from simplemma.strategies.dictionaries import dictionary_factory, frontcode

from engine.solver.dictionary.commonness import Commonness
from engine.solver.dictionary.entry import ATTESTED, Entry, typings
from engine.solver.dictionary.orthography import proper
from engine.words.lists import DICTIONARIES, DICTIONARY_LENGTHS, additions

_LENGTHS = range(DICTIONARY_LENGTHS.start - 2, DICTIONARY_LENGTHS.stop + 1)
"""The lengths of word to read: more than games allow, as a ligature may be one letter or two."""
_ADDED_RANK = 1000
_OWN_WORD = 50
"""A word whose `zipf` is this far above its base form's counts as a base form itself.

simplemma gives each word one base form, so the noun `folha` passes for a form of a rare verb.
"""


def entries(language: str) -> Iterator[Entry]:
    """Stream a language's words, without names and abbreviations. A word may come twice or more."""
    added = additions(language)
    commonness = Commonness(DICTIONARIES[language].code)
    words = BytesIO()  # simplemma's words are needed twice, and are smallest as text
    words.writelines(line.encode() for line in _lines(language))
    for word in added:
        yield Entry(word, word.lower(), max(commonness.counted(word), ATTESTED), True, _ADDED_RANK)

    inflections: dict[str, int] = {}
    for word, base, _ in _split(words):
        if word != base and (zipf := commonness.counted(word)) > inflections.get(base, 0):
            inflections[base] = zipf
    for word, base, outdated in _split(words):
        family = inflections.get(base, 0) if word == base else commonness.counted(base)
        zipf = commonness.of(word, family, is_base=word == base)
        is_base, rank = word == base or zipf >= family + _OWN_WORD, _rank(word, base, zipf, family)
        yield Entry(word, base.lower(), min(zipf, ATTESTED) if outdated else zipf, is_base, rank)


def _lines(language: str) -> Iterator[str]:
    """Yield each word with its base form, and with a mark if that spelling is outdated."""
    source = DICTIONARIES[language]
    with_sharp_s = {word for word, _ in _words_and_bases(source.code) if "ß" in word}
    for word, base in _words_and_bases(source.code):
        noun = source.capital_nouns and word.istitle()
        if not (len(word) in _LENGTHS and word.isalpha() and (noun or word.islower())):
            continue
        if noun and base.endswith(("eln", "ern")) and base[:-1] == word.lower():
            base = word  # simplemma takes `Gabel` for a form of `gabeln`
        elif base.islower():
            word = word.lower()  # `Aber` is only `aber` at the start of a sentence
        elif not noun:
            continue  # a capital in the base form betrays a name: `john`
        right, base = proper(word, language, with_sharp_s), proper(base, language, with_sharp_s)
        yield f"{right}\t{base}\t\n"
        if word != right and word.lower() not in typings(right.lower()):
            yield f"{word}\t{base}\toutdated\n"


def _words_and_bases(code: str) -> Iterator[tuple[str, str]]:
    """Stream simplemma's file with its private decoder, which is safe as its version is pinned.

    Its public readers either hold every word, in 120 MB, or search the file again for each one.
    """
    data = dictionary_factory._read_decompressed(code)
    is_reversed, _, start = frontcode._read_header(data)
    step = -1 if is_reversed else 1
    for _, word, base in frontcode._iter_records(data, start):
        yield word[::step].decode(), base[::step].decode()


def _split(lines: BytesIO) -> Iterator[list[str]]:
    lines.seek(0)
    return (line[:-1].decode().split("\t") for line in lines)


def _rank(word: str, base: str, zipf: int, family: int) -> int:
    """Estimate which of twins such as `Haus` and `haus` is meant, from their other forms.

    People set nouns, so a noun wins unless its twin's forms are plainly in use.
    """
    noun = not word.islower()
    if word != base:
        return family - (110 if noun else 150)
    if noun:
        return max(family, zipf - 100) if family >= zipf - 200 else zipf - 102
    return family + 1 if family else zipf - 101  # `heute` has no inflections to show
