CREATE TABLE Times (TimeID INT, SteamID32 INT, MapCourseID INT, Mode INT, Style INT, RunTime INT, Teleports INT, Created INT);
INSERT INTO Times VALUES (1, 123, 9, 2, 0, 61500, 4, '2021-05-01 10:00:00'), (2, 123, 9, 2, 0, 90000, 0, '2021-05-02 10:00:00'),
    (3, 123, 9, 2, 0, 95000, 0, '2021-05-03 10:00:00'), (4, 14, 9, 2, 0, 1000, 0, 0), (5, 123, 10, 0, 0, 20000, 0, 0),
    (6, 123, 11, 0, 0, 20000, 0, 0);
INSERT INTO Players (SteamID32, Alias, Cheater, IP) VALUES (123, 'one', 0, '192.0.2.1'), (14, 'two', 1, '192.0.2.2');
INSERT INTO Maps (MapID, Name) VALUES (1, 'kz_a');
INSERT INTO MapCourses (MapCourseID, MapID, Course) VALUES (9, 1, 0), (10, 1, 3);
