"""The solver for dictionary words: pure functions of a lexicon and the public position.

A word "in keys" is written with the letters a to z alone, so that `año` is `ano`. The solver
never reads the bot's own codewords.
"""
