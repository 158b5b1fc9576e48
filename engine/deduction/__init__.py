"""Puzzles of pure deduction: making them, and explaining their solutions a step at a time."""

from engine.codes.digits import contradicted
from engine.deduction.codesets import Clues
from engine.deduction.explanation import MAX_STEPS, explain
from engine.deduction.making import Puzzle, make
from engine.deduction.steps import Marks, Step

__all__ = ["MAX_STEPS", "Clues", "Marks", "Puzzle", "Step", "contradicted", "explain", "make"]
