INSERT INTO PlayerRecords (MapName, SteamID, PlayerName, TimerTicks, UnixStamp, Style) VALUES
    ('surf_b', '76561197960265851', 'one', 640, 1700000000, 0), ('surf_b_bonus2', '76561197960265851', 'one', 96, 0, 0),
    ('surf_b', '76561197960265851', 'one', 320, 0, 1), ('surf_b', '76561197960265851', 'one', 32, 0, 10);
INSERT INTO PlayerStageTimes (MapName, SteamID, Stage, TimerTicks) VALUES ('surf_b', '76561197960265851', 1, 128);
