"""Corrects the spellings that simplemma has in an old, foreign or simplified form."""

import re
from collections.abc import Container

_JOINED_OE = re.compile("oe(?=u|il)|^oe|(?<=^f)oe(?=t)|(?<=^c)oe(?=l)")
_NASAL = re.compile("[éó](?=[mn][aeiou])")
# Since 1996, ß stands only after a diphthong or a long vowel. A vowel's length depends on the stem.
_SHARP_S = re.compile(
    """(?: ei | ie | [äe]u | au(?=ße[nr]) | strau | stra | m[aä] | sp[aä] | s[aä] | fr[aä]
    | verg[aä] | gefä | ^a | gr[oöuü] | f[uü] | b[uü] | sü | st[oö] | bl[oö] | kl[oö] | flö | so
    | ^(?:flo|scho|ru)(?=ß$) | ^ru(?=ßig) | ^mu(?=ße$) | mü(?=ßig) )ß""",
    re.VERBOSE | re.IGNORECASE,
)
_ALSO_WITH_SS = re.compile("masse(?!s)|massig|busse|floss$|schoss$", re.IGNORECASE)


def proper(word: str, language: str, with_sharp_s: Container[str]) -> str:
    """Give a word as it is written today: `cœur`, `gêmeo`, `Fluss` and `groß`.

    `with_sharp_s` holds the words that simplemma writes with `ß`.
    """
    if language == "fr":
        return _JOINED_OE.sub("œ", word)
    if language == "pt-BR":
        return _NASAL.sub(lambda vowel: "ê" if vowel[0] == "é" else "ô", word)
    if language == "de":
        return _german(word, with_sharp_s)
    return word


def _german(word: str, with_sharp_s: Container[str]) -> str:
    if "ss" in word and not _ALSO_WITH_SS.search(word) and word.replace("ss", "ß") in with_sharp_s:
        word = word.replace("ss", "ß")
    if "ß" not in word:
        return word
    right = {found.end() for found in _SHARP_S.finditer(word)}
    return re.sub("ß", lambda found: "ß" if found.end() in right else "ss", word)
