"""The search that writes the solver's four-digit strategies: `python -m scripts.search`."""
