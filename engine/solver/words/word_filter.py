"""Which words the bot may put forward whole, and how it writes them."""

from collections.abc import Container

from engine.advice import MAX_LISTED, WordPosition
from engine.solver.dictionary.entry import EVERYDAY, Entry
from engine.solver.dictionary.shelves import accents_of
from engine.solver.words.candidates import Candidates
from engine.solver.words.lexicon import Lexicon
from engine.words.rude import is_avoided


class WordFilter:
    """Decides which words, given in keys, the bot may say at one position of a game.

    `avoid` holds the blocked words. It is asked about each word at most once.
    """

    def __init__(self, lexicon: Lexicon, position: WordPosition, avoid: Container[str]) -> None:
        self.lexicon = lexicon
        self.position = position
        self._avoid = avoid
        self._verdicts: dict[str, bool] = {}

    def may_say(self, word: str) -> bool:
        """Whether a word is an everyday one that is neither rude nor to be avoided."""
        if word not in self._verdicts:
            self._verdicts[word] = self._judge(word)
        return self._verdicts[word]

    def listed(self, words: Candidates) -> tuple[str, ...]:
        """Write out those of the words that may be said, the likeliest first, if all are few."""
        few = map(words.word, words.likeliest_first()) if len(words) <= MAX_LISTED else ()
        return tuple(as_written(self.lexicon, self.position, w) for w in few if self.may_say(w))

    def has_refused(self, word: str) -> bool:
        """Whether `may_say` has already turned a word down."""
        return self._verdicts.get(word) is False

    def _judge(self, word: str) -> bool:
        entries = _fitting(self.lexicon, self.position, word)
        if not entries or entries[0].zipf < EVERYDAY:
            return False
        written = entries[0].written.lower()
        forms = {written, *(entry.base for entry in entries if entry.written.lower() == written)}
        rude = any(is_avoided(form, self.lexicon.language) for form in forms)
        return not rude and written not in self._avoid


def as_written(lexicon: Lexicon, position: WordPosition, guess: str) -> str:
    """Write a guess in keys as the commonest word that has the accents on the board."""
    entries = _fitting(lexicon, position, guess)
    word = entries[0].filling(len(guess)) if entries else guess
    return word if len(word) == len(guess) else guess


def _fitting(lexicon: Lexicon, position: WordPosition, word: str) -> list[Entry]:
    shown = set(position.shown_accents)
    return [e for e in lexicon.entries(word) if shown.issubset(accents_of(e.filling(len(word))))]
