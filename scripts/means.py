"""Measure the solver's mean guesses in every mode, for `/stats`: `python -m scripts.means`."""

import json
from collections.abc import Callable, Sequence
from itertools import permutations, product
from pathlib import Path
from random import Random
from statistics import fmean

from engine.advice import Level
from engine.code_target import CodeRules
from engine.digits import Mode, new_secret
from engine.progress import MEANS_FILE, WORD
from engine.solver.advisers import adviser_for
from engine.solver.words.lexicon import Lexicon
from engine.targets import Rules
from engine.word_target import WordRules
from engine.wordlists import LANGUAGES, codewords
from tests.support.dictionaries import lexicon

SAMPLE = 200
"""The secrets played where there are too many to play all. The standard error is about 0.1."""
ALL_UP_TO = 4


def mean(rules: Rules, secrets: Sequence[str], words: Callable[[str], Lexicon] = lexicon) -> float:
    def guesses(secret: str) -> int:
        target = rules.target(secret)
        while not target.solved:
            adviser = adviser_for(target.view(), words, ())
            target = target.guess(adviser.guess(Level.HARD, Random(0)))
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
    path = Path(__file__).parents[1] / "engine" / MEANS_FILE
    path.write_text(json.dumps(means, indent=1) + "\n", encoding="utf-8")
