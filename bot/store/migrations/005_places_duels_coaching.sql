-- Duels

-- Whether both codes of a round are broken at once. A duel that exists already goes on by turns.
ALTER TABLE games ADD COLUMN at_once INTEGER NOT NULL DEFAULT 0;

-- Solo games

-- JSON: for each guess that a hint suggested, how many guesses had been made by then.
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
