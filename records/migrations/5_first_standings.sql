-- Fills the boards and the standings from the finishes that are there. From here on `standings.rs` keeps them.
INSERT INTO categories (mode, style, stage, bots, pro)
    SELECT DISTINCT mode, style, stage, bots, pro FROM finishes
    JOIN (SELECT 0 AS pro UNION ALL SELECT 1) AS kinds ON pro = 0 OR teleports = 0 WHERE kept = 1;

INSERT INTO boards (category, map, track)
    SELECT DISTINCT c.id, map, track FROM finishes AS f
    JOIN categories AS c ON c.mode = f.mode AND c.bots = f.bots AND (pro = 0 OR teleports = 0) WHERE kept = 1;

INSERT INTO bests (player, board, category, seconds, finish, finished_at, place, micropoints)
    SELECT player, board, category, seconds, id, finished_at, ROW_NUMBER() OVER in_order,
        CAST(ROUND(CASE WHEN track = 0 THEN 100000000 ELSE 25000000 END
            * (MIN(seconds) OVER in_order / seconds + 1.0 / ROW_NUMBER() OVER in_order)) AS BIGINT)
    FROM (
        SELECT player, b.id AS board, category, b.track, seconds, f.id, finished_at,
            ROW_NUMBER() OVER (PARTITION BY b.id, player ORDER BY seconds, f.id) AS own_place
        FROM finishes AS f JOIN named_boards AS b ON b.map = f.map AND b.track = f.track AND b.mode = f.mode
            AND b.bots = f.bots AND (pro = 0 OR teleports = 0)
        WHERE kept = 1
    ) AS runs
    WHERE own_place = 1 WINDOW in_order AS (PARTITION BY board ORDER BY seconds, id);

UPDATE boards SET size = (SELECT COUNT(*) FROM bests WHERE board = boards.id),
    record = (SELECT MIN(seconds) FROM bests WHERE board = boards.id),
    leader = (SELECT finish FROM bests WHERE board = boards.id ORDER BY seconds, finish LIMIT 1);

INSERT INTO standings (player, category, micropoints, points, boards, records)
    SELECT player, category, SUM(micropoints), (CAST(SUM(micropoints) AS BIGINT) + 500000) / 1000000, COUNT(*),
        COUNT(CASE WHEN place = 1 THEN 1 END)
    FROM bests GROUP BY player, category;

INSERT INTO point_buckets (category, least_points, players)
    SELECT category, least_points, COUNT(*) FROM (
        SELECT category, points - points % CASE WHEN points < 128 THEN 1 WHEN points < 512 THEN 4
            WHEN points < 2048 THEN 16 WHEN points < 8192 THEN 64 WHEN points < 32768 THEN 256 ELSE 1024 END
            AS least_points
        FROM standings
    ) AS bucketed GROUP BY category, least_points;
