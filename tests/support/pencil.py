"""A reader who follows an explanation or a hint with a pencil, and believes nothing unchecked.

It knows the English sentences and nothing else of the engine. It marks only what a sentence tells
it to, so a step that leaves something unsaid ends with the wrong marks.
"""

from copy import deepcopy

from engine.steps import Supposed

DIGITS = set("0123456789")


class Sheet:
    def __init__(self, length):
        self.positions = [set(DIGITS) for _ in range(length)]
        self.known = set()

    @property
    def left(self):
        return set().union(*self.positions)

    def places(self, digit):
        return {at for at, digits in enumerate(self.positions) if digit in digits}

    def strike(self, digit, places):
        for at in places:
            self.positions[at].discard(digit)

    def rule_out(self, digits):
        for digit in digits:
            self.strike(digit, self.places(digit))

    def place(self, digit, at):
        assert digit in self.positions[at]
        self.rule_out(digit)
        self.positions[at] = {digit}
        self.known.add(digit)


class Reader:
    def __init__(self, length):
        self.length = length
        self.sheet = Sheet(length)
        self.placed = {}
        self.seen = set()

    def follow(self, step, clues):
        """Check every sentence of a step, which must quote just the clues that it names."""
        self.scores = {clues[number - 1][0]: clues[number - 1][1] for number in step.clues}
        self.supposed = None
        self.clashed = False
        for line in step.lines:
            self.allowed, self.line = set(), line
            opens_or_closes = "uppose" in line[0].template
            assert isinstance(line, Supposed) == bool(self.supposed and not opens_or_closes)
            for sentence in line:
                self.seen.add(sentence.template)
                if sentence.plural and "{count}" not in sentence.plural:
                    assert sentence.fields["count"] == len(sentence.fields["digits"])
                self._read(sentence.template, **sentence.fields)
        assert self.supposed is None
        quoted = {s.fields["code"] for line in step.lines for s in line if "score" in s.fields}
        assert quoted == set(self.scores)

    def take(self, fact):
        """Mark a fact that a hint gives without reasons."""
        claim = "at" if fact.position else "in" if fact.is_in else "out"
        self._mark(claim, fact.digit, fact.position - 1)

    def has_marked(self, fact):
        if fact.position:
            return self.placed.get(fact.digit) == fact.position - 1
        return fact.digit in (self.sheet.known if fact.is_in else DIGITS - self.sheet.left)

    def _read(self, text, **fields):
        assert not self.clashed or text == "What we supposed is impossible."
        if "score" in fields:
            self._read_clue(text.removeprefix("`{code}` scored {score}, so "), **fields)
        elif text.startswith("But "):
            assert self.supposed
            self._read_clash(text, **fields)
            self.clashed = True
        elif "group" in text or text.startswith("One of them"):
            self._read_comparison(text, **fields)
        elif text.startswith("So "):
            self._read_conclusion(text, **fields)
        elif "uppose" in text:
            self._read_supposition(text, **fields)
        else:
            self._read_marks(text, **fields)

    def _count(self, sort, count, sure, possible):
        self.sort, self.count, self.sure, self.possible = sort, count, sure, possible
        self.had = set()
        if count == 0:
            self._allow(possible, are=False)

    def _count_among(self, digits, count):
        self._count("in", count, digits & self.sheet.known, digits & self.sheet.left)

    def _allow(self, digits, are):
        """Note what may be concluded, now that these digits are of the sort counted, or not."""
        claims = {
            "in": (["out"], ["in"]),
            "exact": (["not at"], ["at"]),
            "misplaced": (["only at"], ["in", "not at"]),
        }[self.sort][are]
        self.allowed |= {
            (claim, digit, None if claim in ("in", "out") else self.guess.index(digit))
            for claim in claims
            for digit in digits
        }

    def _read_clue(self, text, code, score, count=0, digits=()):
        exact, misplaced = self.scores[code]
        assert score == f"{exact}.{misplaced}"
        self.guess, sheet = code, self.sheet
        there = {digit for at, digit in enumerate(code) if digit in sheet.positions[at]}
        if text == "{digits} are out.":
            assert (exact + misplaced, digits) == (0, tuple(code))
            sheet.rule_out(digits)
        elif text == "{digits} are all in.":
            assert (exact + misplaced, digits) == (len(code), tuple(code))
            sheet.known |= set(digits)
        elif text == "exactly {count} of its digits is in the code.":
            assert count == exact + misplaced
            self._count_among(set(code), count)
        elif text == "the code has {count} digit that is not in `{code}`.":
            assert count == len(code) - exact - misplaced
            self._count_among(DIGITS - set(code), count)
        elif text.endswith("in the right place."):
            assert count == exact
            self._count("exact", count, there & set(self.placed), there)
            if not count and not any(each.template.startswith("So ") for each in self.line):
                for at, digit in enumerate(code):
                    sheet.strike(digit, [at])
        else:
            assert text in (
                "exactly {count} of its digits belongs in another position.",
                "each of its digits is either in the right place or out.",
            )
            assert count == misplaced
            elsewhere = {digit for at, digit in enumerate(code) if sheet.places(digit) - {at}}
            unplaced = set(code) & sheet.known - set(self.placed)
            self._count("misplaced", count, elsewhere & sheet.known - there, elsewhere | unplaced)

    def _read_clash(self, text, digits=(), count=0, digit=None, position=None):
        if text == "But no digit is left for position {position}.":
            assert not self.sheet.positions[position - 1]
        elif text == "But the {digit} is in the code, and no position is left for it.":
            assert digit in self.sheet.known - self.sheet.left
        elif text.endswith("too many."):
            assert set(digits) == self.sure
            assert len(digits) > self.count
        else:
            assert text.endswith("still possible.")
            assert set(digits) == self.possible
            assert len(digits) < self.count

    def _read_comparison(self, text, count=0, digits=(), code=None, room=None, group=()):
        if text == "One of them is the {digits}.":
            self.had = set(digits)
            assert self.had <= self.sure
        elif text == "That allows at most {count} of {group}.":
            self.group, self.room = set(group), count
            assert self.group <= self.possible - self.had
            assert count == self.count - len(self.had)
            self.limit = self.guess, self.possible - self.group - self.had
        elif text.startswith(("At most {room} can come from", "Only {group} are left")):
            assert set(group) == self.group <= self.possible
            assert set(digits) == self.possible - self.group
            assert self.room == self.count - len(digits)
            assert room == (self.room if digits else None)
            self._allow(digits, are=True)
        else:
            assert (count, set(group), code) == (self.room, self.group, self.limit[0])
            assert all((digit in code) != ("outside" in text) for digit in self.limit[1])
            self._allow(self.limit[1], are=False)

    def _read_conclusion(self, text, digits=(), count=0, digit=None, position=None, code=None):
        claim = {
            "So {digits} is in.": "in",
            "So {digits} is out.": "out",
            "So {digit} is in position {position}.": "at",
            "So {digit} is not in position {position}.": "not at",
            "So {digits} are not where `{code}` has them.": "not at",
            "So {digit} is either in position {position} or out.": "only at",
            "So {digits} are each either where `{code}` has them, or out.": "only at",
        }[text]
        for each in digits or [digit]:
            at = code.index(each) if code else position and position - 1
            assert (claim, each, at) in self.allowed
            self._mark(claim, each, at)

    def _read_supposition(self, text, digit=None, position=None):
        if text == "What we supposed is impossible.":
            assert self.clashed
            (claim, digit, at), self.sheet, self.placed = self.supposed
            self.allowed = {({"in": "out", "out": "in", "at": "not at"}[claim], digit, at)}
            self.supposed, self.clashed = None, False
            return
        assert self.supposed is None
        claim = "at" if position else "out" if text.endswith("out.") else "in"
        fact = claim, digit, position and position - 1
        self.supposed = fact, deepcopy(self.sheet), dict(self.placed)
        self._mark(*fact)

    def _read_marks(self, text, digits=(), count=0, digit=None, position=None, **fields):
        if text == "The code has {length} digits.":
            assert fields["length"] == self.length
            self._count_among(DIGITS, self.length)
        elif text == "We already know that it is the {digits}.":
            assert (set(digits), len(digits)) == (self.sure, self.count)
            self._allow(self.possible - self.sure, are=False)
        elif text == "That can only be the {digits}.":
            assert (set(digits), len(digits)) == (self.possible, self.count)
            self._allow(digits, are=True)
        elif text == "Only the {digit} is left for position {position}, so it goes there.":
            assert self.sheet.positions[position - 1] == {digit}
            self._mark("at", digit, position - 1)
        elif text == "The {digit} is in the code, and only position {position} is left for it.":
            assert digit in self.sheet.known
            assert self.sheet.places(digit) == {position - 1}
            self._mark("at", digit, position - 1)
        elif text == "That leaves no position for the {digits}, so it is out.":
            assert not set(digits) & self.sheet.left
        else:
            assert text == "The code is `{code}`."
            assert {digit: at for at, digit in enumerate(fields["code"])} == self.placed

    def _mark(self, claim, digit, at):
        if claim == "in":
            self.sheet.known.add(digit)
        elif claim == "out":
            self.sheet.rule_out(digit)
        elif claim == "at":
            self.sheet.place(digit, at)
            self.placed[digit] = at
        elif claim == "not at":
            self.sheet.strike(digit, [at])
        else:
            self.sheet.strike(digit, self.sheet.places(digit) - {at})
