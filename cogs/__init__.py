"""Thin adapters between Discord and the use cases, a module per feature. All internal."""

import pkgutil
from importlib import import_module

from bot.client import Codebreaker
from cogs.feature import Feature


async def setup(bot: Codebreaker) -> None:
    """Add every feature of this package to the bot."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    for feature in Feature.__subclasses__():
        await bot.add_cog(feature(bot))
