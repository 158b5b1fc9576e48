"""The commands, buttons and events, a module per feature. Each calls a use case in `bot.play`."""

import pkgutil
from importlib import import_module

from cogs.feature import Feature

for module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")

FEATURES = Feature.__subclasses__()
"""Every cog in this package. The entry point hands them to the client."""
