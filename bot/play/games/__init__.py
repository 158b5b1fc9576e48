"""The use cases of each game: starting one, and the steps that only it has."""
