"""Measurements of the product against its targets."""
