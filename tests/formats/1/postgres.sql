-- Keys and hashes are hexadecimal, times of day are Unix seconds, and switches are 0 or 1.
-- Text is compared byte by byte, as in SQLite, whatever the database's locale.

CREATE TABLE players (
    player TEXT COLLATE "C" PRIMARY KEY,
    name TEXT COLLATE "C" NOT NULL
);

-- Every ranked finish. `kept` marks those that were a personal best, and so have a replay.
CREATE TABLE finishes (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run TEXT COLLATE "C" NOT NULL UNIQUE,
    player TEXT COLLATE "C" NOT NULL REFERENCES players,
    map TEXT COLLATE "C" NOT NULL,
    mode TEXT COLLATE "C" NOT NULL,
    track BIGINT NOT NULL,
    bots BIGINT NOT NULL,
    seconds DOUBLE PRECISION NOT NULL,
    teleports BIGINT NOT NULL,
    finished_at BIGINT NOT NULL,
    kept BIGINT NOT NULL
);
CREATE INDEX kept_by_player ON finishes (player, map, mode, track, bots, seconds) WHERE kept = 1;
CREATE INDEX kept_by_board ON finishes (map, mode, track, bots, seconds) WHERE kept = 1;

CREATE TABLE maps (
    hash TEXT COLLATE "C" PRIMARY KEY,
    baked BYTEA NOT NULL
);

CREATE TABLE replays (
    finish BIGINT PRIMARY KEY REFERENCES finishes ON DELETE CASCADE,
    map_hash TEXT COLLATE "C" NOT NULL REFERENCES maps,
    digest TEXT COLLATE "C" NOT NULL,
    path BYTEA NOT NULL,
    replay BYTEA NOT NULL
);
CREATE INDEX replays_by_map ON replays (map_hash);

CREATE TABLE splits (
    finish BIGINT NOT NULL REFERENCES finishes ON DELETE CASCADE,
    place BIGINT NOT NULL,
    is_stage BIGINT NOT NULL,
    number BIGINT NOT NULL,
    seconds DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (finish, place)
);

-- Each player's fastest kept finish on each board.
CREATE TABLE bests (
    map TEXT COLLATE "C" NOT NULL,
    mode TEXT COLLATE "C" NOT NULL,
    track BIGINT NOT NULL,
    bots BIGINT NOT NULL,
    pro BIGINT NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    seconds DOUBLE PRECISION NOT NULL,
    finish BIGINT NOT NULL REFERENCES finishes ON DELETE CASCADE,
    PRIMARY KEY (map, mode, track, bots, pro, player)
);
CREATE INDEX bests_in_order ON bests (map, mode, track, bots, pro, seconds, finish);
CREATE INDEX bests_by_finish ON bests (finish);

CREATE TABLE sanctions (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    is_ban BIGINT NOT NULL,
    player TEXT COLLATE "C",
    address TEXT COLLATE "C",
    name TEXT COLLATE "C" NOT NULL,
    reason TEXT COLLATE "C" NOT NULL,
    until BIGINT
);
