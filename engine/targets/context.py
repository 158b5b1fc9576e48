"""What a move may need from outside the engine."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from engine.phrases import ENGLISH
from engine.words.blocklist import NOTHING_BLOCKED, Blocklist
from engine.words.screen import Screen, WordsOf


class AnyLetters:
    """Stands in for a dictionary where there is none, as in a terminal."""

    def written(self, word: str) -> str:
        return word

    def base(self, word: str) -> str:
        return word

    def is_everyday(self, word: str) -> bool:
        return True

    def is_too_rare(self, word: str) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class Context:
    """The time, randomness and word lists for a move. They are passed in to keep moves pure."""

    now: float = 0.0
    random: Random = field(default_factory=SystemRandom)
    blocked: Blocklist = NOTHING_BLOCKED
    lexicon: WordsOf = lambda language: AnyLetters()
    """A function that gives the dictionary of a language."""
    time_left: float = 0.0
    """The seconds left on the game's clock, which outages stop."""
    target_key: str = ""
    """Names the target that the player saw, if known, so that a stale guess can be refused."""
    language: str = ENGLISH
    """The server's language. Its lists of rude words apply in games that use no dictionary."""

    banned_seats: frozenset[int] = frozenset()
    """The seats whose players a moderator has banned. Words that they guessed are not shown."""

    def screen(self, language: str | None = None) -> Screen:
        """The `Screen` that decides which words a game in this language may use."""
        return Screen(language or self.language, self.blocked, self.lexicon)


NO_CONTEXT = Context()
"""The context for play with no clock and no blocked words, as in a terminal."""
