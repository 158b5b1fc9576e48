"""Turning what a search found into a tree of guesses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.solver.codes.book import Node, write_answer
from scripts.search.bound import Search
from scripts.search.table import Numbers, Table


@dataclass(slots=True)
class Strategy:
    """Grows a tree, and counts the secrets that it breaks with each number of guesses."""

    table: Table
    allowance: int
    shortest: Search
    safest: Search | None = None
    """The search for the fewest losses, which comes first if not every code can be broken."""
    broken_at: Counter[int] = field(default_factory=Counter)

    def grow(self, codes: Numbers, made: int = 0) -> Node:
        """Build the tree for `codes`, reached after `made` guesses."""
        guess = self._choose(codes, self.allowance - made)
        node = Node(self.table.texts[guess])
        if guess in codes:
            self.broken_at[made + 1] += 1
        for part in self.table.split(codes, guess):
            reply = self.grow(part, made + 1)
            # With one or two codes left the solver needs no telling: it tries them in turn.
            if len(part) > 2:
                given = self.table.answer(self.table.texts[part[0]], node.guess)
                node.replies[write_answer(given)] = reply
        return node

    def _choose(self, codes: Numbers, left: int) -> int:
        if left <= 1:
            # Any of the codes is as likely to win. Take the one whose miss would tell the most.
            return int(codes[self.table.part_counts(codes)[codes].argmax()])
        guess = None
        if self.safest is None or self.safest.cost(codes, left) == 0:
            guess = self.shortest.guess(codes, left)
        if guess is None and self.safest is not None:
            guess = self.safest.guess(codes, left)
        if guess is None:
            raise ValueError(f"Found no way to break {len(codes)} codes in {left} guesses.")
        return guess


def write_tree(root: Node) -> str:
    """Write the opening, then an answer and a guess a line, indented one space per guess made."""

    def lines(node: Node, depth: int) -> Iterator[str]:
        for answer, reply in sorted(node.replies.items()):
            yield f"{' ' * depth}{answer} {reply.guess}\n"
            yield from lines(reply, depth + 1)

    return f"{root.guess}\n" + "".join(lines(root, 1))
