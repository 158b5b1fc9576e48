"""Thin adapters between Discord and the use cases, a module per feature. All internal."""

import pkgutil
from importlib import import_module

from cogs.feature import Feature

for module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")

FEATURES = Feature.__subclasses__()
"""Every cog in this package. The entry point hands them to the client."""
