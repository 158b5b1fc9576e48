"""The word solver's strength and speed: `python -m benchmarks.words`."""

import gc
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random
from statistics import mean

from benchmarks.solver import Row, nine_digit_hint_seconds, report
from benchmarks.word_players import Player, casual, entropy, fixed_order, most_words, play
from engine.advice import HIDDEN, Level, WordPosition
from engine.solver.dictionary.packing import unpack
from engine.solver.judging.hindsight import MAX_REVIEWED
from engine.solver.words.hints import hint
from engine.solver.words.lexicon import Lexicon
from engine.solver.words.opponent import choose_guess
from engine.solver.words.review import review
from engine.solver.words.word_filter import as_written
from engine.spelling import keys
from engine.words.lists import DICTIONARIES, DICTIONARY_LENGTHS, LANGUAGES
from tests.standin.process import REPOSITORY
from tests.support.dictionaries import lexicon as _lexicon

PAR = 12
NOTHING: frozenset[str] = frozenset()
TEST_SET = "b4ddd8e"
"""The commit whose codewords measure strength. Nothing is tuned on them."""
MOST_GUESSES = {language: 5.8 if language == "en" else 6.0 for language in LANGUAGES}
RARE_BELOW = 2.5
"""A word is rare below this frequency, on the Zipf scale as wordfreq itself gives it."""
UNCOMMON = range(200, 300)
"""The frequencies, Zipf 2 to 3, among which a cunning player looks for a codeword."""
UNCOMMON_WORDS = 500
TIMED_WORDS = 20
"""For each language and length, the words drawn from the dictionary to time hints on."""
NINE_DIGIT_GAMES = 15

Games = list[WordPosition]


def main() -> bool:
    """Print the measurements as a Markdown table, and return whether every target holds."""
    return report("Words", _levels, _hard, _uncommon, _wrong_words, _hints, _reviews)


def _levels() -> Iterator[Row]:
    lexicon, secrets = _lexicon("en"), _test_set("en")
    for name, strategy in (
        ("Letters in a fixed order", fixed_order),
        ("The letter in most words", most_words),
        ("The letter of most entropy", entropy),
    ):
        yield Row(name, _summary(_games(secrets, cache(partial(strategy, lexicon)))))

    person = _games(secrets, partial(casual, lexicon, Random(1)))
    easy, normal, hard = (_computers_games("en", level) for level in Level)
    yield Row("A modelled casual player", _summary(person))
    slower = _mean(easy) > _mean(person)
    yield Row("`easy`", _against(easy, person), "slower than the casual player", slower)
    between = _mean(hard) < _mean(normal) < _mean(easy)
    yield Row("`normal`", _against(normal, person), "between `easy` and `hard`", between)


def _hard() -> Iterator[Row]:
    for language, most in MOST_GUESSES.items():
        games = _computers_games(language, Level.HARD)
        yield Row(
            f"`hard`, on {len(games):,} `{language}` codewords",
            _summary(games),
            f"≤ {most}; ≥ 99% within {PAR}",
            _mean(games) <= most and _within_par(games) >= 0.99,
        )


def _uncommon() -> Iterator[Row]:
    for language in LANGUAGES:
        lexicon = _lexicon(language)
        words = [
            unpack(word)
            for shelf in map(lexicon.shelf, DICTIONARY_LENGTHS)
            for word, zipf in zip(shelf.words.tolist(), shelf.zipfs.tolist(), strict=True)
            if zipf in UNCOMMON
        ]
        games = _games(Random(5).sample(words, UNCOMMON_WORDS), _computer(Level.HARD, lexicon))
        yield Row(f"`hard`, on {len(games)} `{language}` words of Zipf 2 to 3", _summary(games))


def _wrong_words() -> Iterator[Row]:
    from wordfreq import zipf_frequency  # imported late, to spare other benchmarks its memory

    for level in (Level.NORMAL, Level.HARD):
        zipfs = [
            zipf_frequency(as_written(_lexicon(language), game, guess), DICTIONARIES[language].code)
            for language in LANGUAGES
            for game in _computers_games(language, level)
            for guess, _ in game.history[:-1]
            if len(guess) > 1
        ]
        rare = sum(zipf < RARE_BELOW for zipf in zipfs)
        name = f"Wrong words of `{level}` that are under Zipf {RARE_BELOW}, in all languages"
        yield Row(name, f"{rare} of {len(zipfs):,}", "0", rare == 0)


def _test_set(language: str) -> list[str]:
    command = ("git", "show", f"{TEST_SET}:engine/vocabulary/{language}/codewords.txt")
    listed = subprocess.check_output(command, cwd=REPOSITORY, encoding="utf-8")
    return [keys(word) for word in re.sub("#.*", "", listed).split()]


@cache
def _computers_games(language: str, level: Level) -> Games:
    return _games(_test_set(language), _computer(level, _lexicon(language)))


def _computer(level: Level, lexicon: Lexicon) -> Player:
    player = partial(choose_guess, level, lexicon, avoid=NOTHING, random=Random(2))
    return cache(player) if level is Level.HARD else player


def _games(secrets: Sequence[str], player: Player) -> Games:
    return [play(secret, player, PAR) for secret in secrets]


def _mean(games: Games) -> float:
    return mean(len(game.history) for game in games)


def _within_par(games: Games) -> float:
    return mean(len(game.history) <= PAR for game in games)


def _summary(games: Games) -> str:
    return f"{_mean(games):.2f} guesses, {_within_par(games):.1%} within {PAR}"


def _against(games: Games, person: Games) -> str:
    pairs = zip(games, person, strict=True)
    ahead = mean(len(ours.history) < len(theirs.history) for ours, theirs in pairs)
    return f"{_summary(games)}; ahead of the casual player on {ahead:.0%}"


def _hints() -> Iterator[Row]:
    # Otherwise the slowest hint is whichever one a sweep of the benchmark's own objects lands in.
    gc.collect()
    gc.freeze()
    seconds: list[float] = []
    for language in LANGUAGES:
        lexicon, random = _lexicon(language), Random(3)
        player = cache(partial(_timed_hint, lexicon, seconds))
        for length in DICTIONARY_LENGTHS:
            for secret in _drawn(lexicon, length, TIMED_WORDS, random):
                play(secret, player, PAR)
            player(_wasted(lexicon, length))
    digits = nine_digit_hint_seconds(NINE_DIGIT_GAMES)
    gc.unfreeze()
    yield Row(
        f"Slowest of {len(seconds):,} hints, in every language and length",
        f"{max(seconds):.3f} s",
        f"≤ {max(digits):.3f} s, the slowest of {len(digits)} nine-digit hints",
        max(seconds) <= max(digits),
    )


def _timed_hint(lexicon: Lexicon, seconds: list[float], position: WordPosition) -> str:
    started = time.perf_counter()
    guess = hint(lexicon, position, NOTHING).guess
    seconds.append(time.perf_counter() - started)
    return keys(guess.lower())


def _drawn(lexicon: Lexicon, length: int, count: int, random: Random) -> list[str]:
    words = lexicon.shelf(length).words
    return [unpack(int(words[row])) for row in random.sample(range(len(words)), count)]


def _wasted(lexicon: Lexicon, length: int) -> WordPosition:
    """Make a position of wrong whole words, which is slow because so many words still fit."""
    wrong = _drawn(lexicon, length, MAX_REVIEWED, Random(4))
    return WordPosition(length, tuple((word, HIDDEN * length) for word in wrong), None)


def _reviews() -> Iterator[Row]:
    slowest = 0.0
    for lexicon in map(_lexicon, LANGUAGES):
        for length in DICTIONARY_LENGTHS:
            started = time.perf_counter()
            review(lexicon, _wasted(lexicon, length), NOTHING)
            slowest = max(slowest, time.perf_counter() - started)
    name = f"Slowest review of {MAX_REVIEWED} wrong words, in every language and length"
    yield Row(name, f"{slowest:.2f} s", "≤ 2 s", slowest <= 2)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
