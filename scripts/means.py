"""Measure the solver's mean guesses in every mode, for `/stats`: `python -m scripts.means`."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations, product
from pathlib import Path
from random import Random
from statistics import fmean

from engine.advice import Level
from engine.codes.digits import Mode, new_secret
from engine.records.progress import MEANS_FILE, WORD
from engine.solver.advisers import adviser_for
from engine.solver.words.lexicon import Lexicon
from engine.targets import Rules, TargetView
from engine.targets.code import CodeRules
from engine.targets.word import WordRules
from engine.words.lists import LANGUAGES, codewords
from tests.support.dictionaries import lexicon

SAMPLE = 200
"""Secrets to play in a mode that has too many to play all. The standard error is about 0.1."""
ALL_UP_TO = 4
"""Every code of up to this many symbols is played."""


def mean(rules: Rules, secrets: Sequence[str], words: Callable[[str], Lexicon] = lexicon) -> float:
    """Play every secret as `hard`, and give the mean number of guesses."""

    @cache  # games that have had the same answers so far get the same guess
    def next_guess(view: TargetView) -> str:
        return adviser_for(view, words, ()).guess(Level.HARD, Random(0))

    def guesses(secret: str) -> int:
        target = rules.target(secret)
        while not target.solved:
            target = target.guess(next_guess(target.view()))
        return len(target.guesses)

    return round(fmean(map(guesses, secrets)), 2)


def code_mean(mode: Mode, digits: int) -> float:
    rules, traits, random = CodeRules(mode, digits), mode.traits, Random(0)
    if digits > ALL_UP_TO:
        return mean(rules, [new_secret(rules, random) for _ in range(SAMPLE)])
    codes = (
        product(traits.alphabet, repeat=digits)
        if traits.repeats
        else permutations(traits.alphabet, digits)
    )
    return mean(rules, ["".join(code) for code in codes])


def word_mean(language: str) -> float:
    return mean(WordRules(None, language), Random(0).sample(codewords(language), SAMPLE))


if __name__ == "__main__":
    means = {mode.value: {str(n): code_mean(mode, n) for n in mode.traits.par} for mode in Mode}
    means[WORD] = {language: word_mean(language) for language in LANGUAGES}
    path = Path(__file__).parents[1] / "engine" / "records" / MEANS_FILE
    path.write_text(json.dumps(means, indent=1) + "\n", encoding="utf-8")
