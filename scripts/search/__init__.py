"""The search that writes the solver's stored strategies: `python -m scripts.search`."""
