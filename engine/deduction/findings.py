"""The steps of a hint: which facts to tell, in what order, and with what reasoning."""

import string
from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial

from engine.codes.digits import Mode
from engine.codes.scoring import Answer, Clue, History, Score
from engine.deduction.arguments import Comparison, Refutation, follow, told
from engine.deduction.codesets import Clues
from engine.deduction.explanation import Solver, leading_to
from engine.deduction.pencil import MAX_LENGTH, Pencil, digit_set
from engine.deduction.rules import Exact, Misplaced, Rule
from engine.steps import Claim, Finding

MAX_LINES = 8
"""A fact that takes more lines of reasoning than this is given alone."""

_Rank = Callable[[Claim], int]


def findings(
    mode: Mode, history: History, certain: Set[Claim], earlier: Set[Claim]
) -> tuple[Finding, ...]:
    """Order the `certain` facts that the board does not show, and reason to those that allow it.

    `earlier` holds the facts that were certain before the last guess.
    """
    if not history:
        return ()
    last = history[-1][0]
    facts = sorted(certain - set(_on_board(history)))
    overlooked = {fact for fact in earlier if not fact.is_true_of(last)}
    all_found = any(matches(answer) == len(guess) for guess, answer in history)

    def rank(fact: Claim) -> int:
        """A fact that the last guess overlooked comes first, then one that its answer showed."""
        if fact in overlooked:
            return 0
        if all_found and not fact.position:
            return 3  # one answer tells it at sight
        return 2 if fact in earlier else 1

    if mode is Mode.SCORE and len(last) <= MAX_LENGTH:
        return tuple(_reasoned(scores(history), facts, rank, overlooked))
    placed = {Claim(fact.digit) for fact in facts if fact.position}  # a position says that too
    alone = sorted((fact for fact in facts if fact not in placed), key=rank)
    return tuple(Finding(fact, fact in overlooked) for fact in alone)


def scores(history: History) -> Clues:
    """Give the guesses that were answered with a score."""
    return [(guess, answer) for guess, answer in history if isinstance(answer, Score)]


def matches(answer: Answer) -> int:
    """Count the symbols of a guess that an answer says are in the code."""
    return sum(answer) if isinstance(answer, Score) else len(answer) - answer.count(Clue.WRONG)


def _on_board(history: History) -> Iterator[Claim]:
    """Yield what a board shows: each clue, and the digits of a guess that scored 0.0."""
    for guess, answer in history:
        if answer == Score(0, 0):
            yield from (Claim(digit, is_in=False) for digit in guess)
        elif not isinstance(answer, Score):
            for position, (digit, clue) in enumerate(zip(guess, answer, strict=True), start=1):
                yield Claim(digit, clue is not Clue.WRONG)
                if clue is Clue.CORRECT:
                    yield Claim(digit, position=position)


def _reasoned(
    clues: Clues, facts: list[Claim], rank: _Rank, overlooked: Set[Claim]
) -> Iterator[Finding]:
    """Reason to one fact after another. Each step builds on the marks of those before it."""
    length, solver = len(clues[0][0]), Solver(clues)
    marks = blank = Pencil.blank(length)
    while facts := [fact for fact in facts if not marks.shows(fact)]:
        plan = solver.plan(marks)
        ways = {fact: leading_to(partial(Pencil.shows, claim=fact), plan, marks) for fact in facts}
        lengths = {fact: len(told(follow(way, marks))) for fact, way in ways.items()}
        if short := [fact for fact in facts if 0 < lengths[fact] <= MAX_LINES]:
            fact = min(short, key=lambda fact: (rank(fact), lengths[fact], not fact.position))
            way = _to_the_point(ways[fact], partial(_shows_within, lengths[fact], fact, marks))
            links = list(follow(way, marks))
            known = None if marks == blank else marks.marks(length)
            yield Finding(fact, fact in overlooked, told(links), known)
            marks = links[-1][2]
        else:
            fact = min(facts, key=rank)
            yield Finding(fact, fact in overlooked)
            marks = marks.assume(fact)


def _shows_within(lines: int, fact: Claim, marks: Pencil, way: Sequence[Rule]) -> bool:
    links = list(follow(way, marks))
    return bool(links) and links[-1][2].shows(fact) and len(told(links)) <= lines


def _to_the_point(way: Sequence[Rule], works: Callable[[Sequence[Rule]], bool]) -> list[Rule]:
    """Leave out each conclusion about positions, or of a comparison, that a way works without."""
    way = list(way)
    for at, rule in reversed(list(enumerate(way))):

        def works_with(other: Rule, at: int = at) -> bool:
            return works([*way[:at], other, *way[at + 1 :]])

        if isinstance(rule, Refutation):
            way[at] = _refuting_to_the_point(rule, works_with)
        elif isinstance(rule, Exact | Misplaced | Comparison):
            for digit in string.digits:
                if works_with(narrower := way[at].ignoring(digit_set(digit))):
                    way[at] = narrower
    return way


def _refuting_to_the_point(rule: Refutation, works: Callable[[Rule], bool]) -> Refutation:
    by = partial(Refutation, rule.supposition)
    return by(_to_the_point(rule.chain, lambda chain: works(by(chain))))
