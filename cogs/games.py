"""`/play`, and what works in every game: `/guess`, `/board`, `/resign`, `/games`, and buttons."""

from contextlib import suppress
from dataclasses import replace

from cachetools import FIFOCache
from discord import Interaction, app_commands

from bot.client import Codebreaker
from bot.delivery import without_bot
from bot.delivery.failures import CALL_ERRORS
from bot.delivery.permissions import on_offer
from bot.delivery.reply import Reply
from bot.play import moves
from bot.play.games import solo
from bot.play.people import my_games
from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards import duel_sides, targets
from bot.ui.boards.any_game import board, left_board
from bot.ui.boards.solo import team_guessers
from bot.ui.pages import forms, questions
from bot.ui.pages import my_games as my_games_ui
from bot.ui.parts.components import Post, note
from bot.ui.text import labels
from cogs.feature import Digits, Feature, GuessesOrNoLimit, choices, handles
from engine.codes.digits import Mode
from engine.errors import Refusal, TargetChanged
from engine.kinds import Cost, Kind
from engine.phrases import N_


class Games(Feature):
    def __init__(self, bot: Codebreaker) -> None:
        super().__init__(bot)
        self._has_notes: FIFOCache[tuple[int, int], bool] = FIFOCache(2000)
        """Whether a player has notes in a game. Not reading absent ones saves 5% of a guess."""

    @app_commands.command(
        name="play", description=N_("Start a game: break my secret digits, or my word.")
    )
    @app_commands.describe(
        mode=N_("Digits with a score (default), digits with a clue per position, pegs, or a word."),
        digits=N_("How long the code is. Usually 4."),
        guesses=N_("How many guesses you get. 0 means no limit."),
        team=N_("One game that everybody in this channel plays together."),
        private=N_("A board that only you see."),
    )
    @app_commands.choices(mode=choices(labels.MODES))
    async def play_command(
        self,
        interaction: Interaction,
        mode: str = Mode.SCORE,
        digits: Digits | None = None,
        guesses: GuessesOrNoLimit | None = None,
        team: bool = False,
        private: bool = False,
    ) -> None:
        asked = ids.NewGame(mode, digits, private, guesses, team)
        await self.answer(interaction, self.start, asked, private=private)

    async def start(self, reply: Reply, asked: ids.NewGame) -> None:
        options = asked.digits, asked.guesses, bool(asked.team), bool(asked.private)
        await self.boards.post(reply, solo.start, labels.MODE_NAMED[asked.mode], *options)

    @app_commands.command(description=N_("Make a guess in your game."))
    @app_commands.describe(text=N_("The digits; in a word game, a letter or the whole word."))
    async def guess(self, interaction: Interaction, text: str) -> None:
        # Discord shows a command's options to whoever sees its answer, and a guess may be private.
        await self.answer(interaction, self.make_guess, ids.PlayGuess(text=text), private=True)

    @app_commands.command(
        description=N_("Bring your game's board back to the bottom of the channel.")
    )
    async def board(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.show_board, ids.ShowBoard())

    @app_commands.command(description=N_("Give up your game."))
    async def resign(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.give_up, ids.GiveUp())

    @handles
    async def open_guess(self, reply: Reply, asked: ids.OpenGuess) -> None:
        # Use the view last drawn if it shows the player's turn. The guess is checked on submit.
        game = self.boards.last_drawn(asked.game_id)
        if game is None or game.sole_guesser != reply.actor.user_id:
            try:
                game = await self.runner.read(
                    moves.before_guess, reply.actor, asked.game_id, asked.target_key or ""
                )
            except TargetChanged:  # the board is a round behind, so bring it up to date instead
                await self.show_board(reply, ids.ShowBoard(asked.game_id))
                return
        if asked.version not in (None, game.version):
            await self.show_board(reply, ids.ShowBoard(asked.game_id))
            return
        whose, noted = (reply.actor.user_id, game.id), ""
        if self._has_notes.get(whose, True):
            noted = await self.runner.read(moves.notes_of, *whose)
            self._has_notes.setdefault(whose, bool(noted))
        await reply.form(forms.guess_form(reply.t, game, noted))
        await self.start_clock(reply, game)

    @handles
    async def submit_guess(self, reply: Reply, asked: ids.SubmitGuess) -> None:
        fields = forms.submitted(reply.interaction.data)
        text, noted = fields["guess"], fields.get("notes", "")
        kept = False
        if noted or asked.had_notes:  # saved apart from the guess, which may be refused
            where = asked.game_id, asked.target_key
            self._has_notes[reply.actor.user_id, asked.game_id] = True
            kept = await self.runner.write(moves.save_notes, reply.actor, *where, noted)
        if text.strip():
            await self.make_guess(reply, ids.PlayGuess(asked.game_id, text, asked.target_key))
        elif kept:
            await reply.privately(note("📝 " + reply.t("Notes saved. No guess was used.")))
        elif noted:
            raise Refusal("That secret is no longer in play, so the notes were not kept.")
        else:
            raise Refusal("That form was empty, so no guess was used. Type a guess in it.")

    @handles
    async def press_guess(self, reply: Reply, asked: ids.PlayGuess) -> None:
        """Make a guess from a letter's button, or from the answer to "which game?"."""
        if reply.card_id or not reply.interaction.message:
            await self.make_guess(reply, asked)
            return
        with self.bot.dispatcher.answering_once(reply):
            game = await self.boards.run(
                reply, moves.guess, asked.game_id, asked.text, asked.target_key
            )
        try:
            if game.destination.can_post:  # elsewhere a follow-up board may be hidden
                await reply.update(questions.guess_sent(reply.t, game, asked.text))
        finally:
            await self.boards.show(reply, game)

    async def make_guess(self, reply: Reply, asked: ids.PlayGuess) -> None:
        try:
            await self.boards.play(reply, moves.guess, asked.game_id, asked.text, asked.target_key)
        except TargetChanged as changed:
            await without_bot.freshen(self.runner, reply, changed.game_id)
            await reply.privately(questions.refusal(reply.t, changed, on_offer(reply)))
            await self.runner.write(moves.show, reply.actor, changed.game_id)  # mark it as seen

    @handles
    async def all_guesses(self, reply: Reply, asked: ids.AllGuesses) -> None:
        game, bystander = await self.runner.read(moves.watch, reply.actor, asked.game_id)
        guessers = team_guessers(reply.t, game)
        if game.is_played_at_once:
            post = duel_sides.guesses_page(reply.t, game, asked.turn, asked.page)
        else:
            post = targets.guesses_page(reply.t, game, asked.turn, guessers, asked.page)
        await self.show_page(reply, asked.page, post, bystander)

    @handles
    async def show_board(self, reply: Reply, asked: ids.ShowBoard) -> None:
        await self.boards.play(reply, moves.show, asked.game_id)

    @handles
    async def give_up(self, reply: Reply, asked: ids.GiveUp) -> None:
        try:
            if asked.then:
                game = await self.runner.write(moves.give_up, reply.actor, asked.game_id)
                await self._say_given_up(reply, game, ids.Forfeit(game.id, then=asked.then))
            else:
                await self.boards.play(reply, moves.give_up, asked.game_id)
        except moves.Unconfirmed as question:
            await reply.privately(_confirmation(reply, question, asked.then))

    @handles
    async def forfeit(self, reply: Reply, asked: ids.Forfeit) -> None:
        try:
            game = await self.runner.write(moves.forfeit, reply.actor, asked.game_id, asked.agreed)
        except moves.Unconfirmed as question:
            again = _confirmation(reply, question, asked.then)
            changed = reply.t("The game has moved on since I asked.")
            await reply.update(replace(again, content=f"{changed} {again.content}"))
        else:
            await self._say_given_up(reply, game, asked)

    async def _say_given_up(self, reply: Reply, game: GameView, asked: ids.Forfeit) -> None:
        """Turn the question into its outcome, and redraw any board that no job will."""
        is_here = game.destination.is_same_channel(reply.actor.destination)
        outcome = questions.forfeited(reply.t, asked.agreed, game, asked.then, reply.actor)
        if not game.destination.can_post and is_here and not game.private:
            await self.boards.show(reply, game)  # only a first response is sure to be public
            if asked.then:
                await reply.privately(outcome)
            return
        await reply.update(outcome)
        if game.kind is Kind.SOLO and game.private:
            with suppress(*CALL_ERRORS):
                await self.boards.private.redraw(game.id)
        elif game.private:
            await self.boards.refresh_private(reply, game)
        elif asked.agreed is Cost.RACE_LEFT:
            await self.boards.private.close(reply.actor.user_id, left_board, [game.id])

    @handles
    async def new_game(self, reply: Reply, asked: ids.NewGame) -> None:
        """Start a game. A menu's button, which names no more than a mode, resumes an open one."""
        if asked.team is not None:  # it repeats a `/play` that was refused
            await self.start(reply, asked)
            return
        mode = labels.MODE_NAMED[asked.mode]
        options = asked.digits, bool(asked.private)
        game = await self.boards.post(reply, solo.resume_or_start, mode, *options)
        if game.solo.target.rules.mode is not mode:
            await reply.privately(questions.other_game_is_open(reply.t, game, asked))

    @handles
    async def play_again(self, reply: Reply, asked: ids.PlayAgain) -> None:
        await self.boards.post(reply, solo.play_again, asked.game_id)

    @handles
    async def share_game(self, reply: Reply, asked: ids.ShareGame) -> None:
        game = await self.runner.write(solo.share, reply.actor, asked.game_id)
        post = board(reply.t, replace(game, has_private_board=False))
        await self.share(reply, game, post, solo.unshare)

    @handles
    async def cancel(self, reply: Reply, asked: ids.Cancel) -> None:
        await reply.update(note(reply.t("Cancelled. Nothing has changed.")))

    @app_commands.command(description=N_("Find your games in play, and review your latest ones."))
    async def games(self, interaction: Interaction) -> None:
        async def show(reply: Reply) -> None:
            found = await self.runner.read(my_games.overview, reply.actor)
            await reply.privately(my_games_ui.my_games(reply.t, *found))

        await self.answer(interaction, show, private=True)

    @handles
    async def all_in_play(self, reply: Reply, asked: ids.AllGames) -> None:
        post = my_games_ui.in_play_page(
            reply.t, await self.runner.read(my_games.in_play, reply.actor), asked.page
        )
        await reply.page(asked.page, post)


def _confirmation(reply: Reply, question: moves.Unconfirmed, then: str | None) -> Post:
    return questions.confirm_forfeit(reply.t, question.game, question.cost, question.playing, then)
