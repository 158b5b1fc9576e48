"""On PYTHONPATH, this points discord.py at the stand-in before an unmodified bot starts."""

import os

import discord
import yarl
from discord.ext import tasks

address = os.environ["STANDIN_ADDRESS"]
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

if quick := os.environ.get("STANDIN_TIMER"):
    real_loop = tasks.loop
    tasks.loop = lambda seconds: real_loop(seconds=float(quick))
