"""Reasoning from scores as a person does: it makes puzzles, explains them, and backs up hints."""

from engine.codes.digits import contradicted
from engine.deduction.codesets import Clues
from engine.deduction.explanation import explain
from engine.deduction.making import Puzzle, as_puzzle, make
from engine.steps import Marks, Step

__all__ = ["Clues", "Marks", "Puzzle", "Step", "as_puzzle", "contradicted", "explain", "make"]
