"""Reading a setter's DM, in which a codeword and a number of guesses may come among other words."""

import re
from typing import NamedTuple

from engine.codes.digits import ALLOWANCES, CODE_LENGTHS
from engine.errors import Refusal
from engine.games.duel import Duel, NeedsSecretForm
from engine.phrases import N_
from engine.spelling import keys
from engine.targets.context import NO_CONTEXT, Context
from engine.targets.word import WordRules
from engine.text import as_number, as_word, unwrapped

# Each list has a line or two for English, and then Spanish, Portuguese, German and French.
_STOPPING = """
    cancel stop quit exit resign giveup forfeit surrender abort undo skip pass leave decline help
    cancelar salir parar rendirse abandonar ayuda  sair desistir ajuda
    abbrechen stopp aufgeben beenden hilfe  annuler abandonner abandon quitter arreter aide"""
_CHAT = """
    hi hello hey yes yeah yep no nope ok okay k sure fine alright cool thanks thx please pls maybe
    what why how huh hm hmm um oh oops sorry wait actually
    hola gracias si vale bueno claro  ola oi obrigado obrigada sim nao beleza ta
    hallo danke ja nein gut bitte  salut bonjour merci oui non bon daccord"""
_FILLER = """
    make it that just say lets let us i ill id will give them him her you allow with and about then
    so only do go for use is of number the
    que sean son con y dale pon le doy por favor  sejam com e dou pode ser
    mach mit und gib ich gebe nimm sagen wir  mets disons avec et je donne lui"""
_COUNTED = """
    guess guesses try tries attempt attempts turns chances
    intento intentos  tentativa tentativas palpite palpites  versuch versuche versuchen
    essai essais"""
_MEANT_FOR_THE_BOT = frozenset(f"{_STOPPING} {_CHAT}".split())
_AROUND_A_NUMBER = frozenset(f"{_CHAT} {_FILLER} {_COUNTED}".split())


class Line(NamedTuple):
    """The parts of a setter's message, as typed. Either may be empty."""

    codeword: str
    allowance: str


def answer_prompt(
    duel: Duel, seat: int, text: str, context: Context = NO_CONTEXT, *, corrected: bool = False
) -> Duel:
    """Take one typed line from the setter: the secret, then the allowance, or both at once.

    `corrected` means that it takes the place of their last line.
    """
    duel.require_setter(seat)
    if duel.current and not corrected:
        raise NeedsSecretForm(N_("Your secret is already set. You can still replace it."))
    if not isinstance(duel.rules, WordRules):
        return duel.set_secret(seat, text, "", context)
    word, allowance = line_in(duel, text, corrected=corrected)
    if duel.draft and not allowance and not corrected:
        # A lone word here is as likely "nine" as a change of mind, so it is not taken as one.
        raise Refusal(
            "I need the number of guesses, from {least} to {most}. "
            "To change your codeword, send the new one with the number after it.",
            least=ALLOWANCES[0],
            most=ALLOWANCES[-1],
        )
    earlier = duel.own_secret(seat)
    if not word and earlier is None and allowance:
        raise Refusal("I need your codeword first. Send it alone, or as in `banana 9`.")
    return duel.set_secret(seat, word or (earlier.text if earlier else ""), allowance, context)


def line_in(duel: Duel, text: str, *, corrected: bool = False) -> Line:
    """Find the codeword and the number of guesses in a line from this turn's setter."""
    return read_line(text, has_codeword=bool(duel.draft or (corrected and duel.current)))


def read_line(text: str, *, has_codeword: bool) -> Line:
    """Find the codeword and the number in `banana 9`, `9 banana` or `banana, with 9 guesses`.

    Once the setter `has_codeword`, `ok 12` and `make it 12` give the number alone.
    """
    parts = re.split(r"[,;:]*\s+|[,;:]+(?!\d)|(?<!\d)[,;:]+", unwrapped(text))
    numbers = [part for part in parts if as_number(part.strip("()")) is not None]
    if len(numbers) != 1:
        return Line(text, "")
    words = [part for part in parts if part and part not in numbers]
    meant = [word for word in words if _plain(word) not in _AROUND_A_NUMBER]
    if not meant and not has_codeword:
        meant = [word for word in words if _plain(word) not in _COUNTED.split()]
    return Line(" ".join(meant), numbers[0].strip("()"))


def is_only_allowance(text: str) -> bool:
    """Whether this can be nothing but a number of guesses: no code reads as one."""
    codeword, allowance = read_line(text, has_codeword=True)
    return not codeword and len(allowance) < CODE_LENGTHS[0]


def is_word_then_number(text: str) -> bool:
    """Whether a line has the form that setters are told of, as `banana 9` has."""
    return bool(re.fullmatch(r"[^\s\d,;:]+\s+\d+\W*", unwrapped(text)))


def sounds_like_a_command(codeword: str) -> bool:
    """Whether a word is as likely said to the bot as meant for a codeword."""
    return _plain(codeword) in _MEANT_FOR_THE_BOT


def _plain(word: str) -> str:
    return keys(as_word(re.sub("['’]", "", word)) or "")
