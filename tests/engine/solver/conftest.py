"""A referee that shares no code with the engine, so that a mistake there cannot hide itself."""

from collections import defaultdict
from itertools import permutations

import pytest


class Referee:
    @staticmethod
    def codes(length):
        return ["".join(code) for code in permutations("0123456789", length)]

    @staticmethod
    def answer(mode, secret, guess):
        marks = tuple(
            "correct" if secret[place] == digit else "misplaced" if digit in secret else "wrong"
            for place, digit in enumerate(guess)
        )
        return marks if mode == "clues" else (marks.count("correct"), marks.count("misplaced"))

    def history(self, mode, secret, guesses):
        return [(guess, self.answer(mode, secret, guess)) for guess in guesses]

    def fits(self, mode, code, history):
        return all(self.answer(mode, code, guess) == given for guess, given in history)

    def possible(self, mode, length, history):
        return [code for code in self.codes(length) if self.fits(mode, code, history)]

    def split(self, mode, codes, guess):
        parts = defaultdict(list)
        for code in codes:
            parts[self.answer(mode, code, guess)].append(code)
        return parts

    def play(self, mode, secret, player, limit=100):
        """Let `player`, a function of the history, guess until it wins or reaches `limit`."""
        history = []
        while len(history) < limit and (not history or history[-1][0] != secret):
            guess = player(history)
            history.append((guess, self.answer(mode, secret, guess)))
        return history


@pytest.fixture(scope="session")
def referee():
    return Referee()
