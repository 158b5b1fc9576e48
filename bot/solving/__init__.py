"""Slow work that runs outside any transaction: the solver's thread, and the dictionaries."""
