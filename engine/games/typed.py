"""What a message typed in the bot's DM means: a secret, a number of guesses, or a guess.

One rule decides. Of all that waits for the player there, if just one thing can take the whole
message, it gets it. If several can, or a word would go unused, the player is asked. If none can,
the player gets the refusal of whichever came nearest.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.errors import Refusal
from engine.games.contract import State
from engine.games.duel import Duel, NeedsSecretForm
from engine.kinds import Fit
from engine.phrases import N_
from engine.spelling import keys
from engine.targets.context import Context
from engine.targets.word import WordRules
from engine.text import as_number, as_word, unwrapped

SAME_CODEWORD = -1
"""The value of `Reading.word` that keeps the earlier codeword and takes only the number."""
MOST_WORDS = 4
"""A message with more words than this beside its number is not searched for a codeword."""

# Words that may be said to the bot, in English, Spanish, Portuguese, German and French.
_COMMANDS = """
cancel stop quit exit resign giveup forfeit surrender abort undo skip pass leave decline help
cancelar salir parar rendirse abandonar ayuda
sair desistir ajuda
abbrechen stopp aufgeben beenden hilfe
annuler abandonner abandon quitter arreter aide
ok guesses intentos palpites versuche essais
"""


class Wanted(StrEnum):
    """What a game waits for from a player. The values are part of button ids."""

    SECRET = "secret"
    GUESS = "guess"


@dataclass(frozen=True, slots=True, eq=False)
class Waiting:
    """A game that waits for the player in `seat` to type something."""

    game_id: int
    wants: Wanted
    state: State
    seat: int
    context: Context
    is_edit: bool = False
    """Whether the message is an edit of one that this duel took, and so may replace its secret."""
    gave_codeword: bool = False
    """Whether the edited message gave the codeword, in which case it must still hold one."""
    asks_first: bool = False
    """Whether the player must confirm a message for this game, even if no other can take it."""


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to take a message, and the game's state `after` taking it so."""

    waiting: Waiting
    after: State
    word: int = 0
    """Which of the message's words, from 0, is the codeword, or `SAME_CODEWORD`."""
    is_certain: bool = True
    """False if the reading leaves a word unused, or uses one like `help` that may be a command."""


class Question(NamedTuple):
    """The player must pick one of these readings, or confirm the only one."""

    readings: tuple[Reading, ...]
    not_a_codeword: Refusal | None = None
    """Why a word in the message was refused as a new codeword, if one was."""


class Refused(NamedTuple):
    """No game can take the message. `why` is the refusal of the game that came `nearest`."""

    nearest: Waiting
    why: Refusal


def meaning(text: str, waiting: Sequence[Waiting]) -> Reading | Question | Refused:
    """Decide what a message means, when at least one game waits for its sender."""
    tried = [(each, outcome) for each in waiting for outcome in _attempts(text, each)]
    readings = tuple(outcome for _, outcome in tried if isinstance(outcome, Reading))
    refused = [Refused(each, outcome) for each, outcome in tried if isinstance(outcome, Refusal)]
    if not readings:
        return max(refused, key=lambda each: _nearness(text, each.nearest))
    if len(readings) == 1 and readings[0].is_certain and not readings[0].waiting.asks_first:
        return readings[0]
    keeps_codeword = [each.waiting for each in readings if each.word == SAME_CODEWORD]
    why_not = (each.why for each in refused if each.nearest in keeps_codeword)
    return Question(readings, next(why_not, None))


def chosen(text: str, waiting: Waiting, word: int) -> Reading:
    """The reading that the player picked when asked, or a `Refusal` if it no longer holds."""
    found = meaning(text, [waiting])
    if isinstance(found, Refused):
        raise found.why
    if isinstance(found, Reading):
        return found
    for reading in found.readings:
        if reading.word == word:
            return reading
    raise Refusal("That message has changed since I asked. Type it again.")


def words_and_number(text: str) -> tuple[list[str], str]:
    """Split `banana, 9` into its words and its number. Unless it has one number, it is one word."""
    parts = re.split(r"[,;:]*\s+|[,;:]+(?!\d)|(?<!\d)[,;:]+", unwrapped(text))
    numbers = [part for part in parts if as_number(part.strip("()")) is not None]
    if len(numbers) != 1:
        return [text], ""
    return [part for part in parts if part and part not in numbers], numbers[0].strip("()")


def _attempts(text: str, waiting: Waiting) -> Iterator[Reading | Refusal]:
    """Try each way in which one game could take a message."""
    state, seat, context = waiting.state, waiting.seat, waiting.context
    try:
        if waiting.wants is Wanted.GUESS:
            after = state.guess(seat, text, context)
            yield Reading(waiting, after, is_certain=not _sounds_like_a_command(text))
            return
        assert isinstance(state, Duel)
        state.require_setter(seat)
        if state.current and not waiting.is_edit:
            raise NeedsSecretForm(N_("Your secret is already set. You can still replace it."))
        if isinstance(state.rules, WordRules):
            yield from _codeword_attempts(text, waiting, state)
        else:
            yield Reading(waiting, state.set_secret(seat, text, "", context))
    except Refusal as refusal:
        yield refusal


def _codeword_attempts(text: str, waiting: Waiting, duel: Duel) -> Iterator[Reading | Refusal]:
    """Try each word of a message as the codeword, and then its number alone."""
    seat, context, (words, number) = waiting.seat, waiting.context, words_and_number(text)
    earlier = None if waiting.gave_codeword else duel.own_secret(seat)
    if len(words) > MOST_WORDS:
        raise Refusal("That is too many words. Send your codeword alone, or as in `banana 9`.")
    if not (words or earlier):
        raise Refusal("I need your codeword first. Send it alone, or as in `banana 9`.")

    repeats_earlier = False
    for index, word in enumerate(words):
        try:
            after = duel.set_secret(seat, word, number, context)
        except Refusal as refusal:
            yield refusal
            continue
        secret = after.own_secret(seat)
        is_new = bool(earlier and secret and secret.text != earlier.text)
        repeats_earlier |= bool(earlier) and not is_new
        # Asked for a number, a setter may type `nine`, which is no change of mind.
        is_certain = len(words) == 1 and not is_new and not _sounds_like_a_command(word)
        yield Reading(waiting, after, index, is_certain)

    if earlier and number and not repeats_earlier:
        after = duel.set_secret(seat, earlier.text, number, context)
        yield Reading(waiting, after, SAME_CODEWORD, is_certain=not words)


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


def _sounds_like_a_command(text: str) -> bool:
    """Whether a word is as likely said to the bot, like `help`, as meant for a game."""
    return keys(as_word(text) or "") in _COMMANDS.split()
