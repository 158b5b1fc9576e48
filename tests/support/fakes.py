"""Time and randomness that a test controls."""

from datetime import datetime
from random import Random


class Clock:
    def __init__(self, start="2026-03-10T12:00:00+00:00"):
        self.set(start)

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).timestamp()

    def __call__(self):
        return self.now


class Codes(Random):
    """Makes the bot pick the start of `next` as its code, and if it may, `word` as its word."""

    def __init__(self):
        super().__init__(0)
        self.next = "1234567890"
        self.word = "banana"
        self.pegs = "1122"

    def sample(self, population, k, **options):
        if population == "0123456789":
            return list(self.next[:k])
        return super().sample(population, k, **options)

    def choices(self, population, *args, k=1, **options):
        if population == "123456":
            return list(self.pegs)
        return super().choices(population, *args, k=k, **options)

    def choice(self, options):
        if len(options) < 500:
            return super().choice(options)
        return self.word if self.word in options else options[0]
