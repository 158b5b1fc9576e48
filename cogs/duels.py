"""`/challenge`, the user command Challenge, and the form and buttons that begin a duel."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bot.delivery.permissions import CANNOT_PING, require_can_post_here
from bot.delivery.reply import Reply
from bot.play import lookup, moves
from bot.play.games import duels
from bot.play.runner import Person
from bot.ui import ids
from bot.ui.boards.duel import turns_page
from bot.ui.pages.duel_form import Picked, duel_form, read_duel_form
from bot.ui.text import labels
from cogs.feature import Digits, Feature, choices, handles
from cogs.privacy import offer_privacy
from engine.advice import Level
from engine.codes.digits import ALLOWANCES
from engine.errors import Refusal
from engine.games.duel_terms import DEFAULT_ROUNDS, ROUNDS, Pace, Proposal
from engine.games.duel_view import CHALLENGED
from engine.kinds import Kind
from engine.phrases import N_

Rounds = app_commands.Range[int, ROUNDS[0], ROUNDS[-1]]
Guesses = app_commands.Range[int, ALLOWANCES[0], ALLOWANCES[-1]]


class Duels(Feature):
    async def cog_load(self) -> None:
        # discord.py has no decorator that puts a user command in a cog.
        self.bot.tree.add_command(
            app_commands.ContextMenu(name="Challenge", callback=self.challenge_member)
        )

    async def challenge_member(self, interaction: Interaction, member: discord.User) -> None:
        opponent = Person(member.id, member.display_name)
        await self.answer(interaction, self._open_form, opponent, private=True)

    @app_commands.command(description=N_("Challenge a member, anybody or me to a duel."))
    @app_commands.describe(
        member=N_(
            "Your opponent. Pick me to play the computer, or leave it out to challenge anybody."
        ),
        game=N_(
            "Any letters (default), real words, digit codes with a score or with clues, or pegs."
        ),
        rounds=N_("How many times each of you sets a secret. Default 1."),
        guesses=N_("The number of guesses for both of you. Too few, and the duel is unrated."),
        digits=N_("How long the codes of a digit duel are."),
        pace=N_("live: 15 minutes a move (default). slow: 24 hours. days: 3 days."),
        level=N_("How well I play, if you challenge me. Default normal."),
    )
    @app_commands.choices(
        game=choices(labels.DUEL_GAMES), pace=choices(labels.PACES), level=choices(labels.LEVELS)
    )
    async def challenge(
        self,
        interaction: Interaction,
        member: discord.User | discord.Member | None = None,
        game: str | None = None,
        rounds: Rounds = DEFAULT_ROUNDS,
        guesses: Guesses | None = None,
        digits: Digits | None = None,
        pace: str = Pace.LIVE,
        level: str | None = None,
    ) -> None:
        proposal = Proposal(
            mode=labels.MODE_NAMED[game] if game else None,
            rounds=rounds,
            guesses=guesses,
            digits=digits,
            pace=Pace(pace),
            level=Level(level) if level else None,
        )

        async def propose(reply: Reply, asked: ids.OpenDuelForm) -> None:
            await self.propose(reply, _picked(member) if member else None, proposal)

        # If another duel is in the way, giving that up leads to the form for this one.
        await self.answer(
            interaction, propose, ids.OpenDuelForm(game, member.id if member else None)
        )

    @handles
    async def open_form(self, reply: Reply, asked: ids.OpenDuelForm) -> None:
        member = asked.opponent_id and await self._look_up(reply, asked.opponent_id)
        opponent = Person(member.id, member.display_name) if member else None
        await self._open_form(reply, opponent, asked.game)

    @handles
    async def submit_form(self, reply: Reply, asked: ids.SubmitDuelForm) -> None:
        picked, proposal = read_duel_form(reply.interaction.data, asked)
        if picked is None and asked.opponent_id:
            picked = _picked(await self._look_up(reply, asked.opponent_id))
        await self.propose(reply, picked, proposal)

    async def propose(self, reply: Reply, picked: Picked | None, proposal: Proposal) -> None:
        actor, bot_is_absent = reply.actor, not reply.actor.destination.can_post
        # Outside a server the bot cannot be picked as a member.
        is_me = actor.destination.is_bots_dm or (bot_is_absent and proposal.level is not None)
        opponent = None
        if picked and not (self.bot.user and picked.id == self.bot.user.id):
            if picked.is_bot:
                raise Refusal("Other bots can't play. Challenge a person, or me.")
            if actor.destination.is_bots_dm:
                raise Refusal("Only the two of us are here. Leave out `member` to play me.")
            if not (bot_is_absent or picked.is_member):
                raise Refusal("They are not on this server. Pick a member from the list.")
            opponent = Person(picked.id, picked.name)
        require_can_post_here(reply, CANNOT_PING)
        if picked or is_me:
            await self.boards.post(reply, duels.challenge, opponent, proposal)
        else:
            await self.boards.post(reply, duels.challenge_anybody, proposal)

    @handles
    async def duel_computer(self, reply: Reply, asked: ids.DuelComputer) -> None:
        require_can_post_here(reply, CANNOT_PING)
        await self.boards.post(reply, duels.challenge, None, Proposal())

    @handles
    async def rematch(self, reply: Reply, asked: ids.Rematch) -> None:
        require_can_post_here(reply, CANNOT_PING)
        await self.boards.post(reply, duels.rematch, asked.game_id)

    @handles
    async def accept(self, reply: Reply, asked: ids.Accept) -> None:
        await self.boards.play(reply, duels.accept, asked.game_id)

    @handles
    async def decline(self, reply: Reply, asked: ids.Decline) -> None:
        game = await self.boards.run(reply, duels.decline, asked.game_id)
        await self.boards.show(reply, game)
        if not game.destination.all_have_commands and game.duel.stopped_by == CHALLENGED:
            await offer_privacy(self, reply)  # without the app, they have no `/privacy`

    @handles
    async def turns(self, reply: Reply, asked: ids.AllTurns) -> None:
        game, bystander = await self.runner.read(moves.watch, reply.actor, asked.game_id)
        await self.show_page(reply, asked.page, turns_page(reply.t, game, asked.page), bystander)

    async def _look_up(self, reply: Reply, user_id: int) -> discord.User | discord.Member:
        """Ask Discord for a user: as a member, if they and the bot are both on this server."""
        if reply.interaction.guild and reply.actor.destination.can_post:
            with suppress(discord.NotFound):
                return await reply.interaction.guild.fetch_member(user_id)
        return await self.bot.fetch_user(user_id)

    async def _open_form(
        self, reply: Reply, opponent: Person | None, game: str | None = None
    ) -> None:
        """Open the form for a new duel, unless the player has one here, which is brought back."""
        require_can_post_here(reply, CANNOT_PING)
        open_duel_id, free_words = await self.runner.read(duels.before_form, reply.actor)
        if open_duel_id and opponent:
            await self.runner.read(lookup.require_free, reply.actor, Kind.DUEL)
        if open_duel_id:
            await self.boards.post(reply, moves.show, open_duel_id)
            return
        where = reply.actor.destination
        await reply.form(
            duel_form(reply.t, where, free_words=free_words, opponent=opponent, game=game)
        )


def _picked(user: discord.User | discord.Member) -> Picked:
    return Picked(user.id, user.display_name, user.bot, isinstance(user, discord.Member))
