-- The runs, bans and mutes that `import` has brought in, so that it does not bring back one that was removed.
CREATE TABLE imported (
    item TEXT PRIMARY KEY
);

-- One row. It counts deletions and imports, after which servers must read their players' bests again.
CREATE TABLE edits (
    number BIGINT NOT NULL
);
INSERT INTO edits (number) VALUES (0);

CREATE INDEX finishes_by_player ON finishes (player, finished_at);
