"""The solver for codes of digits or pegs: its guesses, hints, reviews and computer players."""
