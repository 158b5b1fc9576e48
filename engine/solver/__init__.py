"""The solver, which gives hints, reviews games and plays as the computer. It loads numpy.

Everything here is a pure function of the rules and the public history, safe from any thread.
"""

from engine.solver.codes.play import best_guess

__all__ = ["best_guess"]
