"""Every form and every picker, in every language, on a narrow phone."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

import bot.ui
from bot.demo.server import demo_server
from bot.settings import Settings
from bot.ui.pages.help import welcome
from bot.ui.text.catalogues import language
from engine.words.lists import LANGUAGES
from scripts.browser import playing
from tests.support.fakes import Codes

PHONE = (360, 740)
VISITED = {"pages/duel_form.py", "pages/forms.py", "pages/help.py", "pages/standings.py"}
"""The files whose forms and pickers the tour below opens."""

FAULTS = """root => {
  const isCut = (element) => element.scrollWidth > element.clientWidth
    || element.getBoundingClientRect().right > innerWidth;
  const texts = root.querySelectorAll(
    ".modal-title, .control-label, .field-description, .select-value-label");
  const faults = [...texts].filter(isCut).map((text) => `cut off: ${text.textContent}`);
  for (const picker of root.querySelectorAll(".select-type-3")) {
    // A closed picker has less room than its list, so each label is tried there.
    const closed = picker.querySelector(".select-value-label");
    const chosen = closed.textContent, seen = new Set();
    for (const { textContent: label } of picker.querySelectorAll(".option-label")) {
      closed.textContent = label;
      if (isCut(closed)) faults.push(`cut off: ${label}`);
      while (isCut(closed)) closed.textContent = closed.textContent.slice(0, -1);
      if (seen.has(closed.textContent)) faults.push(`alike: ${label}`);
      seen.add(closed.textContent);
    }
    closed.textContent = chosen;
  }
  return faults;
}"""


def test_the_tour_leaves_out_no_file_that_builds_a_form_or_a_picker():
    folder = Path(bot.ui.__file__).parent
    builds = re.compile(r"(?<!def )(?<!class )\b(Form|(\w+_)?select)\(")
    found = [path for path in folder.rglob("*.py") if builds.search(path.read_text("utf-8"))]
    assert {path.relative_to(folder).as_posix() for path in found} == VISITED


@pytest.mark.parametrize("code", LANGUAGES)
async def test_no_label_is_cut_off_or_like_another(code, tmp_path):
    t, faults = language(code), []

    async def look_at(name, part, pickers):
        await expect(part.locator(".preview-select")).to_have_count(pickers)
        faults.extend(f"{name}: {fault}" for fault in await part.evaluate(FAULTS))
        await you.page.screenshot(path=tmp_path / f"{name}.png")

    async def open_form(name, label, pickers=0):
        await you.press(label)
        await expect(you.form).to_be_visible()
        await look_at(name, you.form, pickers)
        await you.key("Escape")

    async with (
        demo_server(Settings(), Codes(), code) as demo,
        playing(demo.channel.url, *PHONE) as you,
    ):
        await open_form("duel", t("Duel"), pickers=4)
        channel = demo.channel.env.bot.get_partial_messageable(demo.channel.channel.id)
        await channel.send(**welcome(t).for_send())
        await you.sees(t("Games channel: everywhere"))
        await look_at("welcome", you.messages.last, pickers=1)
        await you.say("/leaderboard")
        await look_at("standings", you.messages.last, pickers=2)
        for name, mode in [("Alice", "score"), ("Bob", "pegs"), ("Carol", "word")]:
            await you.become(name)
            await you.say(f"/play mode:{mode}")
            await open_form(f"guess {mode}", t("Guess"))
        for name, game in [("Alice", "dictionary"), ("Bob", "score")]:
            await you.become(name)
            await you.say(f"/challenge member:@Codebreaker game:{game}")
            await open_form(f"secret {game}", t("Set secret"))
        await you.become("Dave")
        await you.say("/challenge member:@Carol game:words")
        await you.become("Carol")
        await you.press(t("Accept"))
        await you.become("Dave")
        await open_form("secret words", t("Set secret"))
        await you.go("Dave's DMs")
        await open_form("duel in a DM", t("Duel"), pickers=4)
    assert faults == []


async def test_a_long_guess_form_opens_in_its_field_with_every_guess_below():
    guesses = [
        f"{first}{second}90" for first in "45678" for second in "12345678" if first != second
    ]
    async with demo_server(Settings(), Codes()) as demo, playing(demo.channel.url, *PHONE) as you:
        alice, channel = demo.channel.viewers[0], demo.channel.channel
        await alice.slash(channel, "play", mode="clues", guesses=50)
        for guess in guesses:
            await alice.slash(channel, "guess", text=guess)
        await you.sees(guesses[-1])
        await you.press("Guess")

        field = you.form.get_by_role("textbox").first
        await expect(field).to_be_focused()
        await expect(field).to_be_in_viewport(ratio=1)
        assert await you.form.locator(".text-display").count() > 1
        assert re.findall(r"\b\d\d90\b", await you.form.inner_text()) == guesses
        await you.page.keyboard.type("1234")
        await you.key("Enter")
        await you.sees("You win!")
