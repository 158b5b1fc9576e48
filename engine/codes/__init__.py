"""Codes of digits and pegs: what one is made of, reading a typed one, and its score or clues."""
