"""Which words the bot may put forward whole, and how it writes them."""

from collections.abc import Container

from engine.rude import is_avoided
from engine.solver.dictionary.entry import EVERYDAY
from engine.solver.lexicon import Lexicon
from engine.spelling import LIGATURES


class Voice:
    """Judges words, given in keys, for one request. `avoid` is asked about a word at most once."""

    def __init__(self, lexicon: Lexicon, avoid: Container[str]) -> None:
        self.lexicon = lexicon
        self._avoid = avoid
        self._verdicts: dict[str, bool] = {}

    def may_say(self, word: str) -> bool:
        """Whether a word is an everyday one that is neither rude nor to be avoided."""
        if word not in self._verdicts:
            self._verdicts[word] = self._judge(word)
        return self._verdicts[word]

    def has_refused(self, word: str) -> bool:
        """Whether `may_say` has already turned a word down."""
        return self._verdicts.get(word) is False

    def _judge(self, word: str) -> bool:
        entries = self.lexicon.entries(word)
        if not entries or entries[0].zipf < EVERYDAY:
            return False
        written = entries[0].written.lower()
        forms = {written, *(entry.base for entry in entries if entry.written.lower() == written)}
        rude = any(is_avoided(form, self.lexicon.language) for form in forms)
        return not rude and written not in self._avoid


def as_written(lexicon: Lexicon, guess: str) -> str:
    """Write a guess in keys as its commonest word is written, with a letter for each key."""
    entries = lexicon.entries(guess)
    if not entries:
        return guess
    word = entries[0].written
    if len(word) < len(guess):
        word = "".join(LIGATURES.get(letter, letter) for letter in word)
    return word if len(word) == len(guess) else guess
