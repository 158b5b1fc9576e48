"""The inferences that take a few lines: comparing two clues, and refuting a supposition."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.deduction import sentences as say
from engine.deduction.pencil import Pencil, list_digits
from engine.deduction.rules import CLASH, Inside, LastPosition, Outside, Rule, crowded_out
from engine.steps import Claim, Line, Supposed

MAX_CHAIN = 4
"""The most inferences that may lead from a supposition to a contradiction, the last included."""

Link = tuple[Rule, Pencil, Pencil]
"""A rule that applied, with the marks before and after it."""


class Comparison(Rule):
    """An inference from two clues that have a group of digits in common.

    The limiting clue allows only so many of the group to be in the code. The needing clue reaches
    its count only with that many and all its other digits, so those are in. The group then uses up
    the limiting clue's count, so its other digits are out.
    """

    def __init__(self, limiting: Inside | Outside, needing: Inside | Outside) -> None:
        self.clues = limiting.clues | needing.clues
        self._limiting, self._needing = limiting, needing
        self._shared = limiting.digits & needing.digits
        self._spare = limiting.digits & ~self._shared
        self._needed = needing.digits & ~self._shared

    def apply(self, marks: Pencil) -> Pencil | None:
        needed = marks.left & self._needed
        if self._room(marks) + needed.bit_count() != self._needing.count:
            return None
        if not 0 < self._room(marks) < (marks.left & self._shared).bit_count():
            return None  # a rule that uses a single clue finds the same
        after = marks.rule_in(needed).rule_out(self._spare & ~marks.known & ~self.ignored)
        return None if after == marks else after

    def tell(self, before: Pencil, after: Pencil) -> list[Line]:
        limiting, needing, room = self._limiting, self._needing, self._room(before)
        inside = isinstance(limiting, Inside)
        group = list_digits(before.left & self._shared, limiting.order)
        had = list_digits(before.known & self._spare, limiting.order)
        ruled_in = list_digits(after.known & ~before.known, needing.order)
        ruled_out = list_digits(before.left & ~after.left, limiting.order)
        lines: list[Line] = [
            (
                limiting.reading(),
                *([say.already(had)] if had else []),
                say.room_in(room, group),
            ),
            (
                needing.reading(),
                say.needs(room, group, list_digits(before.left & self._needed, needing.order)),
                *([say.so_in(ruled_in)] if ruled_in else []),
            ),
        ]
        if ruled_out:
            no_room = say.no_room_inside if inside else say.no_room_outside
            lines.append((no_room(room, group, limiting.guess), say.so_out(ruled_out)))
        return lines

    def _room(self, marks: Pencil) -> int:
        return self._limiting.count - (marks.known & self._spare).bit_count()


class Refutation(Rule):
    """A supposition leads, by a short chain of rules, to a clash. So its opposite holds."""

    def __init__(self, supposition: Claim, chain: Sequence[Rule]) -> None:
        self.supposition, self.chain = supposition, chain
        self.clues = frozenset().union(*(rule.clues for rule in chain))

    def apply(self, marks: Pencil) -> Pencil | None:
        supposition = self.supposition
        if marks.leaves_open(supposition) and _clashes(self.chain, marks.assume(supposition)):
            return marks.deny(supposition)
        return None

    def tell(self, before: Pencil, after: Pencil) -> list[Line]:
        digit, position = self.supposition.digit, self.supposition.position
        assumed = before.assume(self.supposition)
        opening: Line
        closing: Line
        if position:
            opening = say.suppose_at(digit, position), *crowded_out(before, assumed)
            closing = say.so_not_at(digit, position), *crowded_out(before, after)
        elif self.supposition.is_in:
            opening, closing = (say.suppose_in(digit),), (say.so_out((digit,)),)
        else:
            opening, closing = (say.suppose_out(digit),), (say.so_in((digit,)),)
        links = follow(self.chain, assumed)
        middle = map(Supposed, told(links))
        return [opening, *middle, (say.impossible(), *closing)]


def refute(supposition: Claim, rules: Sequence[Rule], marks: Pencil) -> Refutation | None:
    """Look for a short chain of `rules` from the supposition to a clash."""
    start = marks = marks.assume(supposition)
    chain: list[Rule] = []
    # Each round takes only the rules that applied as it began, so that near clashes come first.
    for _ in range(MAX_CHAIN):
        ready = []
        for rule in rules:
            if after := rule.apply(marks):
                if after is CLASH:
                    chain = _cut_short(shorten([*chain, rule], start, _clashes), rules, start)
                    return Refutation(supposition, chain) if len(chain) <= MAX_CHAIN else None
                ready.append(rule)
        if not ready:
            break
        for rule in ready:
            after = rule.apply(marks)
            if after and after is not CLASH:  # a clash is left for the next round to find
                chain.append(rule)
                marks = after
    return None


def _cut_short(chain: list[Rule], rules: Sequence[Rule], start: Pencil) -> list[Rule]:
    """End a chain sooner, if another rule of the same clues already clashes on the way."""
    clues = frozenset().union(*(rule.clues for rule in chain))
    endings = [rule for rule in rules if rule.clues <= clues]
    for made, (_, before, _) in enumerate(follow(chain[:-1], start)):
        for rule in endings if made else ():
            if rule.apply(before) is CLASH:
                return shorten([*chain[:made], rule], start, _clashes)
    return chain


def follow(chain: Sequence[Rule], marks: Pencil) -> Iterator[Link]:
    """Apply rules in turn, passing over those that add nothing, and stopping at a clash."""
    for rule in chain:
        if without_position := marks.known & ~marks.left:
            yield LastPosition(list_digits(without_position)[0]), marks, CLASH
            return
        if after := rule.apply(marks):
            yield rule, marks, after
            if after is CLASH:
                return
            marks = after


def told(links: Iterable[Link]) -> tuple[Line, ...]:
    return tuple(line for rule, before, after in links for line in rule.tell(before, after))


def shorten(
    chain: Sequence[Rule], start: Pencil, works: Callable[[Sequence[Rule], Pencil], bool]
) -> list[Rule]:
    """Drop, from the last to the first, each rule without which the chain still works."""
    kept: list[Rule] = []
    for rule, before, _ in reversed(list(follow(chain, start))):
        if not works(kept, before):
            kept.insert(0, rule)
    return kept


def _clashes(chain: Sequence[Rule], marks: Pencil) -> bool:
    for rule in chain:
        if marks.known & ~marks.left:
            return True
        marks = rule.apply(marks) or marks
        if marks is CLASH:
            return True
    return False
