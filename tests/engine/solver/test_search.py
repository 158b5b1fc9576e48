"""The strategy search, on a game small enough for brute force."""

from functools import cache
from itertools import permutations
from math import inf

import pytest

from engine import Mode
from engine.solver.codes.book import read_tree
from scripts.search.bound import Search
from scripts.search.goals import FewestGuesses, FewestLosses
from scripts.search.strategy import Strategy, write_tree
from scripts.search.table import digits_table
from tests.support.arrays import to_codes

CODES = tuple("".join(code) for code in permutations("01234", 3))[:30]


@pytest.fixture(scope="module")
def brute_force(referee):
    """Try every guess everywhere: the fewest guesses in all, and the fewest codes lost."""

    @cache
    def splits(mode, codes):
        return {
            frozenset(tuple(p) for p in referee.split(mode, codes, guess).values() if p != [guess])
            for guess in CODES
        }

    @cache
    def solve(mode, codes, left):
        if left == 0:
            return inf, len(codes)
        options = [[solve(mode, part, left - 1) for part in parts] for parts in splits(mode, codes)]
        return (
            len(codes) + min(sum(total for total, _ in option) for option in options),
            min(sum(lost for _, lost in option) for option in options),
        )

    return lambda mode, left: solve(mode, CODES, left)


def table_of(mode):
    return digits_table(mode, to_codes(CODES))


@pytest.mark.parametrize(("mode", "allowance"), [(Mode.SCORE, 5), (Mode.CLUES, 4)])
@pytest.mark.parametrize("widths", [None, {5: 1, 4: 8, 3: 8}])
def test_the_search_finds_the_fewest_guesses(brute_force, mode, allowance, widths):
    table = table_of(mode)
    strategy = Strategy(table, allowance, Search(FewestGuesses(table), allowance, widths))

    strategy.grow(table.everything)

    assert strategy.broken_at.total() == len(CODES)
    assert sum(strategy.broken_at.elements()) == brute_force(mode, allowance)[0]


@pytest.mark.parametrize("allowance", [2, 3, 4])
def test_the_search_finds_the_fewest_losses(brute_force, allowance):
    table = table_of(Mode.SCORE)
    searches = (Search(goal(table), allowance) for goal in (FewestGuesses, FewestLosses))
    strategy = Strategy(table, allowance, *searches)

    strategy.grow(table.everything)

    lost = sum(needed > allowance for needed in strategy.broken_at.elements())
    assert lost == brute_force(Mode.SCORE, allowance)[1]


def test_an_allowance_that_cannot_be_kept_is_an_error():
    table = table_of(Mode.SCORE)

    with pytest.raises(ValueError, match="no way"):
        Strategy(table, 3, Search(FewestGuesses(table), 3)).grow(table.everything)


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
def test_a_tree_survives_being_written_and_read(mode):
    table = table_of(mode)
    tree = Strategy(table, 5, Search(FewestGuesses(table), 5)).grow(table.everything)

    assert tree.replies
    assert read_tree("# A comment.\n" + write_tree(tree)) == tree
