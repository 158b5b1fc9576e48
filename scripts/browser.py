"""Plays the demo's page in Chromium as a person would: key by key, and by what is on the screen."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Page, async_playwright, expect

_NO_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_PAUSE_MS = 600
"""A person's pause after each action. The page asks for news at least once in that time."""
_TIMEOUT_MS = 30_000


class Player:
    """The person at one tab of the browser."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.timeline = page.locator("#channel-timeline")
        self.messages = page.locator(".channel-message")
        self.box = page.locator("#channel-composer-input")
        self.form = page.locator("#modal-root")

    async def become(self, name: str) -> None:
        """Play as another of the demo's players."""
        await self.go(name)

    async def go(self, label: str) -> None:
        """Click a link in the bar at the top, such as "Channel" or "Bob's DMs"."""
        await self.page.locator("#toolbar").get_by_role("link", name=label, exact=True).click()
        await self._wait()

    async def say(self, line: str) -> None:
        """Type a message or a command in the message box, and press Enter once."""
        await self.type(line)
        await self.key("Enter")

    async def type(self, text: str) -> None:
        """Type in the message box, and send nothing yet."""
        await self.box.click()
        await self.page.keyboard.type(text)

    async def key(self, name: str) -> None:
        await self.page.keyboard.press(name)
        await self._wait()

    async def pick(self, entry: str) -> None:
        """Click a command, an option or a value in the list that is open above the message box."""
        entries = self.page.locator(".command-popup").get_by_role("option")
        name = self.page.get_by_text(re.compile(f"^{re.escape(entry)}($|:)", re.IGNORECASE))
        await entries.filter(has=name).first.click()
        await self._wait()

    async def send(self) -> None:
        """Click Send, which must be on the screen: Playwright can scroll where a person cannot."""
        button = self.page.locator("#send-message")
        await expect(button).to_be_in_viewport(ratio=1)
        await button.click()
        await self._wait()

    async def press(self, label: str) -> None:
        """Press the newest button that has this label."""
        await self.timeline.get_by_role("button", name=label, exact=True).last.click()
        await self._wait()

    async def load_earlier(self) -> None:
        """Go back in a conversation that is too long for the page to hold."""
        await self.page.get_by_role("button", name="Load earlier messages").click()
        await self._wait()

    async def choose(self, menu: str, option: str) -> None:
        """Choose in a select menu, which is named by its label in a form or by its placeholder."""
        await self.page.get_by_role("combobox", name=menu).last.click()
        await self._wait()
        await self.page.locator(".select-list").get_by_role("option", name=option).click()
        await self._wait()

    async def fill(self, label: str, *values: str) -> None:
        """Press a button that opens a form, type the values in its first fields, and send it."""
        await self.press(label)
        for number, value in enumerate(values):
            await self.form.get_by_role("textbox").nth(number).click()
            await self.page.keyboard.press("ControlOrMeta+a")
            await self.page.keyboard.type(value)
        await self.submit()

    async def submit(self) -> None:
        """Send the form that is open."""
        await self.form.get_by_role("button", name="Submit").click()
        await self._wait()

    async def sees(self, text: str) -> None:
        """Wait until the last place that has this text is on the screen. This never scrolls."""
        await expect(self.timeline.get_by_text(text).last).to_be_in_viewport(timeout=_TIMEOUT_MS)

    async def read(self) -> str:
        """Return the text of every message, whether or not it is on the screen."""
        return await self.timeline.inner_text()

    async def tab(self, url: str) -> "Player":
        """Open a page in another tab of the same browser."""
        player = Player(await self.page.context.new_page())
        await player.page.goto(url)
        await player._wait()
        return player

    async def photograph(self, path: Path) -> None:
        """Save a picture of the conversation, without the bar above it."""
        await self.page.mouse.move(0, 0)
        await self._wait()
        await self.page.locator("#preview-app").screenshot(path=path)

    async def _wait(self) -> None:
        """Pause, and then wait until the page has drawn the answer to the last action."""
        await self.page.wait_for_timeout(_PAUSE_MS)
        await self.page.wait_for_function("() => window.simcordPreview?.ready")


@asynccontextmanager
async def playing(url: str, width: int, height: int, scale: float = 1) -> AsyncIterator[Player]:
    """Open the page in a new browser whose window has this size."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_NO_NETWORK)
        window = await browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        yield await Player(await window.new_page()).tab(url)
        await browser.close()
