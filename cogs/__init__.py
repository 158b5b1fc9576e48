"""Thin adapters between Discord and the use cases, a module per feature. All internal."""
