-- A stage of 0 is a full run. `source` names the timer that a time was imported from. `set_by` is the key that made
-- the run, where that has since been linked to another.
ALTER TABLE finishes ADD COLUMN style TEXT COLLATE "C" NOT NULL DEFAULT 'normal';
ALTER TABLE finishes ADD COLUMN stage BIGINT NOT NULL DEFAULT 0;
ALTER TABLE finishes ADD COLUMN source TEXT COLLATE "C";
ALTER TABLE finishes ADD COLUMN set_by TEXT COLLATE "C";
DROP INDEX kept_by_board;
CREATE INDEX kept_by_board ON finishes (map, mode, track, bots, style, stage, seconds) WHERE kept = 1;
CREATE INDEX slower_by_age ON finishes (finished_at) WHERE kept = 0;
CREATE INDEX players_by_name ON players (lower(name));

CREATE TABLE styled_rules (
    map TEXT COLLATE "C" NOT NULL,
    mode TEXT COLLATE "C" NOT NULL,
    style TEXT COLLATE "C" NOT NULL,
    physics BIGINT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (map, mode, style)
);
INSERT INTO styled_rules SELECT map, mode, 'normal', physics, rules FROM board_rules;
DROP TABLE board_rules;
ALTER TABLE styled_rules RENAME TO board_rules;

-- The boards whose points are added up together.
CREATE TABLE categories (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    mode TEXT COLLATE "C" NOT NULL,
    style TEXT COLLATE "C" NOT NULL,
    stage BIGINT NOT NULL,
    bots BIGINT NOT NULL,
    pro BIGINT NOT NULL,
    UNIQUE (mode, style, stage, bots, pro)
);

-- `leader` is the record's finish. A stale board's places and points are yet to be worked out again.
CREATE TABLE boards (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    category BIGINT NOT NULL,
    map TEXT COLLATE "C" NOT NULL,
    track BIGINT NOT NULL,
    size BIGINT NOT NULL DEFAULT 0,
    record DOUBLE PRECISION,
    leader BIGINT,
    is_stale BIGINT NOT NULL DEFAULT 0,
    UNIQUE (map, track, category)
);
CREATE INDEX stale_boards ON boards (id) WHERE is_stale = 1;
CREATE VIEW named_boards AS
    SELECT boards.id, category, map, track, size, record, leader, mode, style, stage, bots, pro
    FROM boards JOIN categories ON categories.id = category;

-- Each player's fastest kept finish on each board. `place` and `micropoints` are what the standings have counted.
-- On a stale board, a new row has place 0, and one that is to go has finish 0.
DROP TABLE bests;
CREATE TABLE bests (
    player TEXT COLLATE "C" NOT NULL,
    board BIGINT NOT NULL,
    category BIGINT NOT NULL,
    seconds DOUBLE PRECISION NOT NULL,
    finish BIGINT NOT NULL,
    finished_at BIGINT NOT NULL,
    place BIGINT NOT NULL,
    micropoints BIGINT NOT NULL,
    PRIMARY KEY (player, board)
);
CREATE INDEX bests_in_order ON bests (board, seconds, finish);
CREATE INDEX bests_by_age ON bests (category, finished_at, finish);

CREATE TABLE standings (
    player TEXT COLLATE "C" NOT NULL,
    category BIGINT NOT NULL,
    micropoints BIGINT NOT NULL,
    points BIGINT NOT NULL,
    boards BIGINT NOT NULL,
    records BIGINT NOT NULL,
    PRIMARY KEY (player, category)
);
CREATE INDEX standings_in_order ON standings (category, points DESC, player);

-- How many players have from `least_points` up to the next bucket's, so that a rank is found without counting them.
CREATE TABLE point_buckets (
    category BIGINT NOT NULL,
    least_points BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (category, least_points)
);

-- `origin` is 0 for an import, 1 for a server's settings and 2 for an admin. The highest holds.
CREATE TABLE tiers (
    map TEXT COLLATE "C" PRIMARY KEY,
    tier BIGINT NOT NULL,
    origin BIGINT NOT NULL
);

-- One row.
CREATE TABLE scoring (
    by_tier BIGINT NOT NULL
);
INSERT INTO scoring (by_tier) VALUES (0);

-- Of imported times, which have no replay.
CREATE TABLE paths (
    finish BIGINT PRIMARY KEY REFERENCES finishes ON DELETE CASCADE,
    path BYTEA NOT NULL
);

-- `figures` is JSON. `reason` is why staff should look at the run, until they have.
CREATE TABLE reviews (
    finish BIGINT PRIMARY KEY REFERENCES finishes ON DELETE CASCADE,
    figures TEXT NOT NULL,
    reason TEXT
);
CREATE INDEX flagged_reviews ON reviews (finish) WHERE reason IS NOT NULL;

-- Every key of a player who has several, with the one under which their times are kept. A Steam account has a key
-- too, made from its id.
CREATE TABLE links (
    linked TEXT COLLATE "C" PRIMARY KEY,
    player TEXT COLLATE "C" NOT NULL
);
CREATE INDEX links_by_player ON links (player);
