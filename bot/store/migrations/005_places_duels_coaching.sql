-- Duels

-- Whether both codes of a round are broken at once. A duel that exists already goes on by turns.
ALTER TABLE games ADD COLUMN at_once INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN set_first INTEGER;  -- the seat that set the round's first code
ALTER TABLE games ADD COLUMN secrets_given INTEGER NOT NULL DEFAULT 0;

-- `holds` now has two bits for each seat, and `dm_failed` one. Only an awaited seat's bits count.
UPDATE games INDEXED BY games_open SET holds = holds | holds << 2, dm_failed = 3 * dm_failed
WHERE phase != 'over' AND (holds OR dm_failed);

-- Each duellist has their own DM that gave a secret, so those columns of `games` are no longer used.
ALTER TABLE playing ADD COLUMN secret_dm INTEGER;
ALTER TABLE playing ADD COLUMN secret_turn INTEGER;
UPDATE playing SET (secret_dm, secret_turn) = (
    SELECT games.secret_dm, games.secret_turn FROM games JOIN seats ON seats.game_id = id
    WHERE id = playing.game_id AND seats.user_id = playing.user_id
      AND seat = (opener + games.secret_turn) % 2)
WHERE kind = 'duel';
UPDATE games INDEXED BY games_open SET secret_dm = NULL WHERE phase != 'over' AND secret_dm;

-- Discord's time, in milliseconds, of the latest edit of a DM that was handled.
ALTER TABLE inboxes ADD COLUMN edited_up_to INTEGER NOT NULL DEFAULT 0;
UPDATE inboxes SET edited_up_to = (SELECT CAST(1000 * coalesce(heartbeat, 0) AS INTEGER) FROM bot);

-- Solo games

-- JSON: pairs of how many guesses had been made, and the guess that a hint then suggested.
ALTER TABLE games ADD COLUMN suggested TEXT;

-- The game was in a backup that has been restored, so its player may have seen its secret.
ALTER TABLE games ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;

-- Races

-- `roster` lists the seats whose players deleted their data while the race was open.
UPDATE games INDEXED BY games_open SET roster = json_set(roster, '$.deleted', json((
    SELECT json_group_array(seat) FROM seats WHERE game_id = games.id AND user_id IS NULL)))
WHERE phase != 'over' AND kind = 'race';

-- Where games are shown

ALTER TABLE games ADD COLUMN private INTEGER NOT NULL DEFAULT 0;  -- only its player sees its board

-- The channel, forum or category to which public games are kept. NULL means everywhere.
ALTER TABLE servers ADD COLUMN games_channel INTEGER;
ALTER TABLE servers ADD COLUMN games_channel_kind TEXT;  -- which of those it is, or that it is deleted
