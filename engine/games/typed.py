"""What a message typed in the bot's DM means: a secret, a number of guesses, or a guess.

While the player owes a secret, a message is sorted by its symbols alone, so that a slip in one game
never lands in another: if several games take those symbols, the player is asked. Otherwise it goes
to the one game that accepts it. Whatever may be chat is asked about before it becomes a secret.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine.codes.digits import pegs_as_digits
from engine.errors import Refusal
from engine.games.contract import State
from engine.games.duel import Duel
from engine.kinds import Fit, Phase
from engine.targets.context import Context
from engine.targets.word import WordRules
from engine.text import MAX_INPUT, as_number, unwrapped
from engine.words import chat

SAME_CODEWORD = -1
"""The value of `Reading.word` that keeps the earlier codeword and takes only the number."""
MOST_WORDS = 4
"""A message with more words than this beside its number is not searched for a codeword."""
_EXCLAIMED = re.compile(r"[?!？！]\W*$")


class Symbols(Enum):
    """What a message is made of. Pegs count as digits, and a word may have a number beside it."""

    DIGITS = auto()
    LETTER = auto()
    WORD = auto()


class Wanted(StrEnum):
    """What a game waits for from a player. The values are part of button ids."""

    SECRET = "secret"
    GUESS = "guess"


@dataclass(frozen=True, slots=True, eq=False)
class Waiting:
    """A game for which the player in `seat` may be typing something."""

    game_id: int
    wants: Wanted
    state: State
    seat: int
    context: Context
    is_named: bool = False
    """Whether the player has said that the message is for this game, as by a Reply."""
    is_edit: bool = False
    """Whether the message is an edit of one that this duel took, and so may replace its secret."""
    gave_codeword: bool = False
    """Whether the edited message gave the codeword, in which case it must still hold one."""
    asks_first: bool = False
    """Whether the player must confirm a message for this game, even if no other can take it."""
    elsewhere: bool = False
    """Whether the game takes its guesses on its board in a channel, and so refuses one here."""
    can_wait: bool = False
    """Whether the game gets only a message whose symbols no other takes."""

    @property
    def is_owed_secret(self) -> bool:
        is_setting = self.wants is Wanted.SECRET and self.state.phase is Phase.SETTING
        return is_setting and self.seat in self.state.waiting_for


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to take a message, and the game's state `after` taking it so."""

    waiting: Waiting
    after: State
    word: int = 0
    """Which of the message's words, from 0, is the codeword, or `SAME_CODEWORD`."""
    is_certain: bool = True
    """False if the reading leaves a word unused, replaces a secret, or uses what may be chat."""


class Refused(NamedTuple):
    """A game's refusal of a message. If all refuse, it is that of the one that came `nearest`."""

    nearest: Waiting
    why: Refusal


class Question(NamedTuple):
    """The player must pick one of these readings, or confirm the only one."""

    readings: tuple[Reading, ...]
    refused: tuple[Refused, ...] = ()
    """The refusals of the games that the message may have been meant for instead."""


def meaning(text: str, waiting: Sequence[Waiting]) -> Reading | Question | Refused | None:
    """Decide what a message means. None if no game has anything to say to it."""
    if not (takers := _takers(text, waiting)):
        return None
    tried = [(each, outcome) for each in takers for outcome in _attempts(text, each)]
    readings = tuple(outcome for _, outcome in tried if isinstance(outcome, Reading))
    refused = [Refused(each, outcome) for each, outcome in tried if isinstance(outcome, Refusal)]
    if not readings:
        return max(refused, key=lambda each: _nearness(text, each.nearest))
    owes_secret = any(each.is_owed_secret for each in waiting)

    def is_rival(game: Waiting) -> bool:
        if words := [each.word for each in readings if each.waiting is game]:
            return words == [SAME_CODEWORD]  # so say why its word is no codeword
        return owes_secret or (game.elsewhere and game.state.fit(game.seat, text) is Fit.AWAITED)

    rivals = {each.nearest: each for each in reversed(refused) if is_rival(each.nearest)}
    first = readings[0]
    if len(readings) == 1 and first.is_certain and not (rivals or first.waiting.asks_first):
        return first
    return Question(readings, tuple(rivals.values()))


def chosen(text: str, waiting: Waiting, word: int) -> Reading:
    """The reading that the player picked when asked, or a `Refusal` if it no longer holds."""
    found = meaning(text, [waiting])
    if isinstance(found, Refused):
        raise found.why
    if isinstance(found, Reading):
        return found
    for reading in found.readings if found else ():
        if reading.word == word:
            return reading
    raise Refusal("That message has changed since I asked. Type it again.")


def words_and_number(text: str) -> tuple[list[str], str]:
    """Split `banana, 9` into its words and its number. Unless it has one number, it is one word."""
    if len(text) > MAX_INPUT:  # the game that gets it says so
        return [text], ""
    parts = re.split(r"[,;:]*\s+|[,;:]+(?!\d)|(?<!\d)[,;:]+", unwrapped(text))
    numbers = [part for part in parts if as_number(part.strip("()")) is not None]
    if len(numbers) != 1:
        return [text], ""
    words = [part for part in parts if part and part not in numbers]
    return [word for word in words if word.lower() not in chat.GUESSES], numbers[0].strip("()")


def symbols_of(text: str) -> Symbols:
    text = pegs_as_digits(text)
    letters, digits = sum(map(str.isalpha, text)), sum(map(str.isdecimal, text))
    if digits and (split := words_and_number(text))[1]:
        has_word = any(sum(map(str.isalpha, word)) > 1 for word in split[0])
        return Symbols.WORD if has_word else Symbols.DIGITS
    if letters <= digits:
        return Symbols.DIGITS
    return Symbols.LETTER if letters == 1 else Symbols.WORD


def _takers(text: str, waiting: Sequence[Waiting]) -> list[Waiting]:
    """The games that take a message's symbols or, if none does, those that could refuse it."""
    symbols = symbols_of(text)
    fitting = [each for each in waiting if symbols in _taken_by(each)]
    if chat.is_chat(text) and not words_and_number(text)[1]:  # `thanks` is no new secret
        fitting = [each for each in fitting if each.elsewhere or each in _pressing(waiting)]
    return [each for each in fitting if not each.can_wait] or fitting or _pressing(waiting)


def _pressing(waiting: Sequence[Waiting]) -> list[Waiting]:
    """The games that expect the player to type something in the DM."""
    return [
        each
        for each in waiting
        if each.is_owed_secret
        or each.is_named
        or (each.wants is Wanted.GUESS and not each.elsewhere)
    ]


def _taken_by(waiting: Waiting) -> tuple[Symbols, ...]:
    state = waiting.state
    if not isinstance(state.rules, WordRules):
        return (Symbols.DIGITS,)
    if waiting.wants is Wanted.GUESS:
        return Symbols.LETTER, Symbols.WORD
    assert isinstance(state, Duel)
    takes_number = state.rules.guesses is None and state.own_secret(waiting.seat)
    return (Symbols.WORD, Symbols.DIGITS) if takes_number else (Symbols.WORD,)


def _attempts(text: str, waiting: Waiting) -> Iterator[Reading | Refusal]:
    """Try each way in which one game could take a message."""
    state, seat, context = waiting.state, waiting.seat, waiting.context
    try:
        if waiting.elsewhere:
            raise Refusal("It is your turn to guess. Do that on the duel's board.")
        if waiting.wants is Wanted.GUESS:
            after = state.guess(seat, text, context)
            yield Reading(waiting, after, is_certain=len(text) == 1 or not chat.is_command(text))
            return
        assert isinstance(state, Duel)
        state.require_setter(seat)
        is_sure = (waiting.is_owed_secret or waiting.is_edit) and not _EXCLAIMED.search(text)
        if isinstance(state.rules, WordRules):
            yield from _codeword_attempts(text, waiting, state, is_sure=is_sure)
        else:
            yield Reading(waiting, state.set_secret(seat, text, "", context), is_certain=is_sure)
    except Refusal as refusal:
        yield refusal


def _codeword_attempts(
    text: str, waiting: Waiting, duel: Duel, *, is_sure: bool
) -> Iterator[Reading | Refusal]:
    """Try each word of a message as the codeword, and then its number alone."""
    seat, context, (words, number) = waiting.seat, waiting.context, words_and_number(text)
    earlier = None if waiting.gave_codeword else duel.own_secret(seat)
    if len(words) > MOST_WORDS:
        raise Refusal("That is too many words. Send your codeword alone, or as in `banana 9`.")
    if not (words or earlier):
        raise Refusal("I need your codeword first. Send it alone, or as in `banana 9`.")

    # Beside an earlier codeword, `only 12` may be a new codeword or just a number.
    may_keep = bool(earlier and number)
    for index, word in enumerate(words):
        try:
            after = duel.set_secret(seat, word, number, context)
        except Refusal as refusal:
            yield refusal
            continue
        secret = after.own_secret(seat)
        is_same = bool(earlier and secret and secret.text == earlier.text)
        is_plain = len(words) == 1 and (is_same or not (may_keep or chat.is_chat(word)))
        may_keep &= not is_same
        yield Reading(waiting, after, index, is_sure and is_plain)
    if earlier and may_keep:
        after = duel.set_secret(seat, earlier.text, number, context)
        yield Reading(waiting, after, SAME_CODEWORD, is_certain=is_sure and not words)


def _nearness(text: str, waiting: Waiting) -> tuple[Fit, bool, bool]:
    """How near a refused message came to suiting a game. Higher is nearer."""
    is_words, is_secret = isinstance(waiting.state.rules, WordRules), waiting.wants is Wanted.SECRET
    try:
        if not is_secret:
            fit = min(waiting.state.fit(waiting.seat, text), Fit.LENGTH)
        elif is_words:
            fit = max(map(waiting.state.rules.fit, words_and_number(text)[0]), default=Fit.ALPHABET)
            fit = min(fit, Fit.ALPHABET)
        else:
            fit = waiting.state.rules.fit(text)
    except Refusal:  # the message is too long for anything
        fit = Fit.NONE
    has_more_letters = sum(map(str.isalpha, text)) > sum(map(str.isdecimal, text))
    return fit, is_words == has_more_letters, is_secret
