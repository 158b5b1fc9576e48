"""`codebreaker demo`: the real bot on a simulated Discord, played in a browser."""

import threading
import webbrowser
from importlib import import_module

from bot.cli.serve import start_logging, stop_event
from bot.settings import Settings, SettingsProblem


async def demo(settings: Settings, *, browser: bool, language: str | None = None) -> int:
    """Serve the demo until Ctrl-C is pressed, and return the exit code."""
    try:
        # SimCord tests itself on import and logs a false alarm, so import it before logging starts.
        import_module("simcord")
    except ModuleNotFoundError:
        raise SettingsProblem(
            'The demo needs its extra. In the checkout, run: pip install ".[demo]"\n'
            "For any other installation, run: "
            'pip install "markdown-it-py[linkify]>=4.4,<5" "simcord[preview]>=3.2.1,<3.3"'
        ) from None
    from bot.demo.server import demo_server

    start_logging("WARNING")
    stop = stop_event()
    async with demo_server(settings, language=language) as pages:
        dms = (f"  DMs of {name}: {page.url}" for name, page in pages.dms.items())
        print(
            f"The demo is at {pages.channel.url}",
            *dms,
            "Press Ctrl-C to stop it.",
            sep="\n",
            flush=True,
        )
        if browser:
            # This needs a thread: with a terminal browser, `open` returns only when that quits.
            threading.Thread(target=webbrowser.open, args=[pages.channel.url], daemon=True).start()
        await stop.wait()
    return 0
