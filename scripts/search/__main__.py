"""Search for the stored strategies and write them into `engine/solver/codes/strategies`."""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from engine.codes.digits import Mode
from engine.solver.codes import book
from engine.solver.codes.digit_codes import all_codes
from scripts.search.bound import Search
from scripts.search.goals import FewestGuesses, FewestLosses, Goal
from scripts.search.strategy import Strategy, write_tree
from scripts.search.table import Table, digits_table, pegs_table


@dataclass(frozen=True, slots=True)
class Plan:
    """How to search for one book.

    `shortest` says how many guesses to try at the first move, the second and so on, in the search
    for the fewest guesses. `safest` says the same for the search for the fewest losses.
    """

    book: book.Book
    table: Callable[[], Table]
    shortest: tuple[int, ...]
    safest: tuple[int, ...] | None = None


def _four_digits(mode: Mode) -> Table:
    return digits_table(mode, all_codes(book.BOOK_DIGITS))


_CLUES = partial(_four_digits, Mode.CLUES)
_SCORE = partial(_four_digits, Mode.SCORE)

PLANS = (
    Plan(book.PEGS, pegs_table, shortest=(2, 20, 60, 30)),
    Plan(book.CLUES, _CLUES, shortest=(1, 150, 100, 30)),
    Plan(book.SCORE, _SCORE, shortest=(1, 4, 150, 100, 30, 30)),
    Plan(book.SCORE_IN_SIX, _SCORE, shortest=(1, 4, 150, 100, 30), safest=(1, 8, 150, 700)),
)


def search(plan: Plan) -> str:
    """Carry out a plan, and return the text of its file."""
    table = plan.table()
    allowance = plan.book.allowance

    def searching(goal: Goal, widths: tuple[int, ...]) -> Search:
        return Search(goal, allowance, {allowance - made: w for made, w in enumerate(widths)})

    shortest = searching(FewestGuesses(table), plan.shortest)
    safest = searching(FewestLosses(table), plan.safest) if plan.safest else None
    strategy = Strategy(table, allowance, shortest, safest)
    root = strategy.grow(table.everything)

    counts = sorted(strategy.broken_at.items())
    total = sum(guesses * secrets for guesses, secrets in counts)
    spread = ", ".join(f"{guesses}: {secrets}" for guesses, secrets in counts)
    return (
        "# Written by `python -m scripts.search`. The format is in docs/solver.md.\n"
        f"# {total} guesses in all. Secrets by guesses needed: {spread}.\n"
    ) + write_tree(root)


def main() -> None:
    """Write the strategy files, and say what each achieves."""
    parser = argparse.ArgumentParser(prog="python -m scripts.search", description=__doc__)
    default = Path(book.__file__).with_name("strategies")
    parser.add_argument("--output", type=Path, default=default, help="another folder to write to")
    plans = {plan.book.filename: plan for plan in PLANS}
    parser.add_argument("--only", choices=plans, help="the one file to write")
    options = parser.parse_args()
    folder: Path = options.output
    folder.mkdir(parents=True, exist_ok=True)
    for plan in [plans[options.only]] if options.only else PLANS:
        started = time.perf_counter()
        text = search(plan)
        (folder / plan.book.filename).write_text(text, encoding="utf-8", newline="\n")
        summary = text.splitlines()[1].removeprefix("# ")
        print(
            f"{plan.book.filename} ({time.perf_counter() - started:.0f} s): {summary}", flush=True
        )


if __name__ == "__main__":
    main()
