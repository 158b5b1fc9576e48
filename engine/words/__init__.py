"""Codewords: reading a typed one, the word lists, and which words may be played or shown."""
