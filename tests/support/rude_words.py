"""The words of the rude lists, which tests read so that their source spells none out."""

from engine.words.rude import is_refused, listed_words


def refused_words(language: str) -> frozenset[str]:
    """The whole words on this language's own list of refusals, with their accents."""
    return listed_words(language, "refused")


def avoided_words(language: str) -> frozenset[str]:
    """The whole words that are avoided but not refused, with their accents."""
    listed = listed_words(language, "offensive")
    return frozenset(word for word in listed if not is_refused(word, language))
