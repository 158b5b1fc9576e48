"""On PYTHONPATH, this points discord.py at the stand-in before an unmodified bot starts."""

import gc
import os
import sys

gc.disable()  # as the bot does for its own imports, which make many objects and no garbage
import discord  # noqa: E402
import yarl  # noqa: E402

gc.enable()

address = os.environ["STANDIN_ADDRESS"]
http, ws = ("https", "wss") if os.environ.get("STANDIN_TLS") else ("http", "ws")
discord.http.Route.BASE = f"{http}://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{ws}://{address}/gateway")

if os.environ.get("STANDIN_QUICK"):  # skip discord.py's pauses before and after identifying
    real_init = discord.Client.__init__

    async def no_pause(self, shard_id, *, initial=False):
        pass

    discord.Client.before_identify_hook = no_pause
    # Time that a test skips must not look like a silent gateway.
    waits = {"guild_ready_timeout": 0.2, "heartbeat_timeout": 1e9}
    discord.Client.__init__ = lambda self, **options: real_init(self, **waits, **options)

if clocks_file := os.environ.get("STANDIN_CLOCKS"):
    import standin_time

    standin_time.follow_clocks(clocks_file)
    if line := os.environ.pop("STANDIN_LINE", None):  # the bot's own children do not inherit it
        standin_time.pause_on_request(int(line))

# The token comes last, and only from here. So a bot that has skipped this file has none, and stops
# before it looks for the real Discord. Honcho is left without, as it would pass the token on.
if (token := os.environ.get("STANDIN_TOKEN")) and "honcho" not in sys.orig_argv:
    os.environ["DISCORD_TOKEN"] = token
    os.unsetenv("DISCORD_TOKEN")  # it stays in `os.environ`, but no child inherits it
