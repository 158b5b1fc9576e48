"""Playing the demo's page in Chromium, as a person would."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Page, async_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_REDRAW_MS = 600


class Player:
    """Whoever is at the keyboard."""

    def __init__(self, page: Page) -> None:
        self.page = page

    async def become(self, name: str) -> None:
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self._settle()

    async def slash(self, command: str, **options: str) -> None:
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator(".command-entry", has_text=f"/{command}").first.click()
        for name, value in options.items():
            field = page.locator(f'.command-option-input[data-option="{name}"]')
            if not await field.count():
                await page.locator(".command-ghost").click()
                await self._pick(name)
            await field.fill(value)
            if await field.get_attribute("role") == "combobox":
                await self._settle()
                await self._pick(value)
        await page.locator("#send-message").click()
        await self._settle()

    async def press(self, label: str) -> None:
        timeline = self.page.locator("#channel-timeline")
        await timeline.get_by_role("button", name=label, exact=True).last.click()
        await self._settle()

    async def fill(self, label: str, *values: str) -> None:
        await self.press(label)
        form = self.page.locator("#modal-root")
        for number, value in enumerate(values):
            await form.get_by_role("textbox").nth(number).fill(value)
        await form.get_by_role("button", name="Submit").click()
        await self._settle()

    async def say(self, text: str) -> None:
        await self.page.locator("#channel-composer-input").fill(text)
        await self.page.locator("#send-message").click()
        await self._settle()

    async def type(self, text: str) -> None:
        """Like `say`, but key by key, and sent with Enter."""
        await self.page.locator("#channel-composer-input").press_sequentially(text)
        # The page ignores Enter for as long as it shows "Loading commands".
        await self.page.locator(".command-popup").wait_for(state="hidden")
        await self.page.keyboard.press("Enter")
        await self._settle()

    async def follow(self, label: str) -> "Player":
        """Follow a link, which opens in another tab."""
        async with self.page.context.expect_page() as opening:
            await self.page.locator("#channel-timeline").get_by_role("link", name=label).click()
        return Player(await opening.value)

    async def sees(self, text: str) -> None:
        """Wait until the page shows this, with nobody touching it."""
        await self.page.locator("#channel-timeline").get_by_text(text).last.wait_for()

    async def tab(self, url: str) -> "Player":
        """Open another page in the same browser."""
        page = await self.page.context.new_page()
        await page.goto(url)
        await page.locator("#channel-composer-input").wait_for()
        return Player(page)

    async def read(self) -> str:
        return await self.page.locator("#channel-timeline").inner_text()

    async def photograph(self, path: Path) -> None:
        await self.page.locator("#channel-timeline").evaluate("e => e.scrollTo(0, e.scrollHeight)")
        await self.page.mouse.move(0, 0)
        await self._settle()
        await self.page.locator("#preview-app").screenshot(path=path)

    async def _pick(self, label: str) -> None:
        exactly = re.compile(f"^{re.escape(label)}($|:)", re.IGNORECASE)
        await self.page.locator(".command-suggestion-label", has_text=exactly).first.click()

    async def _settle(self) -> None:
        await self.page.wait_for_timeout(_REDRAW_MS)
        await self.page.locator('#preview-app[aria-busy="false"]').wait_for()


@asynccontextmanager
async def playing(url: str, width: int, height: int, scale: float = 1) -> AsyncIterator[Player]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        window = await browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        yield await Player(await window.new_page()).tab(url)
        await browser.close()
