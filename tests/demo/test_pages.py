"""The demo without a browser: the tests send its pages' own requests."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager
from datetime import timedelta
from uuid import uuid4

import aiohttp
import pytest
import simcord
from yarl import URL

from bot.delivery.boards import Boards
from bot.demo import server
from bot.settings import Settings
from tests.support.messages import text


class Tab:
    """Stands in for a browser tab, by sending the requests that the page's script would."""

    def __init__(self, http):
        self.http, self.sequence = http, 0

    async def state(self):
        async with self.http.get("/api/state") as response:
            return await response.json()

    async def act(self, kind, **body):
        state = await self.state()
        self.sequence += 1
        envelope = {
            "kind": kind,
            "protocol_version": state["protocolVersion"],
            "sequence": self.sequence,
            "request_id": str(uuid4()),
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
        }
        async with self.http.post("/api/action", json=envelope | body) as response:
            return (await response.json())["settlement"]

    async def say(self, line):
        assert await self.act("send_message", content=line) == "settled"

    async def shown(self):
        return json.dumps((await self.state())["messages"], ensure_ascii=False)

    async def sees(self, wanted):
        async with asyncio.timeout(20):
            while wanted not in await self.shown():  # noqa: ASYNC110
                await asyncio.sleep(0.05)


@asynccontextmanager
async def opened(page):
    url = URL(page.url)
    headers = {"X-Simcord-Capability": url.fragment, "Origin": str(url.origin())}
    async with aiohttp.ClientSession(url.origin(), headers=headers) as http:
        async with http.post("/api/pages", json={}) as response:
            http.headers["X-Simcord-Context"] = (await response.json())["context"]["id"]
        yield Tab(http)


@pytest.fixture
async def demo():
    async with server.demo_server(Settings()) as pages:
        yield pages


def posted(page):
    """Return the page's messages as its first viewer, Alice, sees them."""
    return page.channel.history(viewer=page.viewers[0])


async def test_a_command_typed_in_full_runs_and_is_not_posted_as_chat(demo):
    async with opened(demo.channel) as tab:
        for line, answer in [
            ("/play mode:clues team:true", "misplaced"),
            ("/challenge member:@Bob game:score", "challenges you"),
            ("/manage settings blocked_words:fig, plum", "fig, plum"),
            ("/manage settings daily_channel:#codebreaker", f"<#{demo.channel.channel.id}>"),
            ("/play digits:99", "'digits' of 'play' must be"),
            ("/pley", "Did you mean `/play`?"),
            ("/" + "x" * 1999, "There is no command"),
        ]:
            await tab.say(line)
            assert answer in text(posted(demo.channel)[-1])
        await tab.say("good luck")
    chat = [message.content for message in posted(demo.channel) if not message.author.bot]
    assert chat == ["good luck"]


async def test_a_managers_command_is_refused_to_others(demo):
    async with opened(demo.channel) as tab:
        await tab.act("viewer", viewer_id=str(demo.channel.viewers[1].id))
        await tab.say("/manage settings digits:5")
        await tab.sees("Bob may not use")


async def test_a_dm_names_the_channel_and_takes_no_command_for_a_secret(demo):
    async with opened(demo.channel) as tab, opened(demo.dms["Alice"]) as dms:
        await tab.say("/challenge member:@Codebreaker game:score")
        await dms.sees('"#codebreaker"')
        await dms.say("/help")
        await dms.sees("How to play")
        await dms.say("/race")
        await dms.sees("works only on a server")
        await dms.say("1234")
        await dms.sees("Your code for")
    typed = [message.content for message in posted(demo.dms["Alice"]) if not message.author.bot]
    assert typed == ["1234"]


async def test_the_page_loads_the_demos_own_script_and_styles(demo):
    async with opened(demo.channel) as tab:
        page = await (await tab.http.get("/")).text()
        for path, kind in [("/demo.js", "application/javascript"), ("/demo.css", "text/css")]:
            assert f'"{path}"' in page
            async with tab.http.get(path) as response:
                assert (response.status, response.content_type) == (200, kind)


async def test_the_other_pages_addresses_are_given_only_for_this_pages_key(demo):
    async with opened(demo.dms["Bob"]) as tab:
        addresses = await (await tab.http.get("/addresses")).json()
        assert addresses["channel"] == demo.channel.url
        assert addresses["dms"] == {name: demo.dms[name].url for name in server.PLAYERS}
        del tab.http.headers["X-Simcord-Capability"]
        async with tab.http.get("/addresses") as response:
            assert response.status == 401


async def test_the_demo_opens_on_the_menu_whose_form_starts_a_duel_against_the_computer(demo):
    alice = demo.channel.viewers[0]
    form = await alice.click(posted(demo.channel)[0], label="Duel")
    me = simcord.UserHandle(demo.channel.env, demo.channel.env.backend.bot_user)
    terms = {"game": ["score"], "rounds": ["1"], "pace": ["live"]}
    await alice.submit_modal(form, {"opponent": [me], **terms})
    assert "Codebreaker" in text(posted(demo.channel)[-1])
    async with opened(demo.dms["Alice"]) as dms:
        await dms.sees("Your duel with")


async def test_the_clock_and_the_page_carry_on_after_a_slow_action(demo, monkeypatch):
    env, post, release = demo.channel.env, Boards.post, threading.Event()

    async def post_and_hang(*arguments):
        await post(*arguments)
        await asyncio.to_thread(release.wait, 30)

    async with opened(demo.channel) as tab:
        with monkeypatch.context() as patch:
            patch.setattr(Boards, "post", post_and_hang)
            patch.setattr(env, "settle_timeout", 0.2)
            assert await tab.act("send_message", content="/play") == "timeout"
            later = env.now() + timedelta(seconds=1)
            async with asyncio.timeout(20):
                while env.now() < later:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        release.set()
        await tab.sees("My code is")
        await tab.say("/help")
        await tab.sees("How to play")


async def test_an_action_that_crosses_with_a_redraw_is_taken(demo):
    async with opened(demo.channel) as tab:
        before = (await tab.state())["publishedRevision"]
        await tab.say("/play")
        assert (await tab.state())["publishedRevision"] != before
        late = await tab.act("send_message", content="/help", published_revision=before)
        assert late == "settled"
