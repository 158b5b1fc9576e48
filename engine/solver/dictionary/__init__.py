"""How a dictionary is built from simplemma and wordfreq, and how it is kept small."""
