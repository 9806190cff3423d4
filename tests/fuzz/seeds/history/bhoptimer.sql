CREATE TABLE bt_users (auth INT, name TEXT, ip INT);
INSERT INTO bt_users VALUES (123, 'one', 2130706433), ('[U:1:14]', 'two', 0);
CREATE TABLE bt_playertimes (id INT, style INT, track INT, time FLOAT, auth INT, map TEXT, date INT, exact_time_int INT);
INSERT INTO bt_playertimes VALUES (1, 0, 0, 30.5, 123, 'bhop_a', 1600000000, 1106247680), (2, 10, 0, 5, 123, 'bhop_a', 1, 0),
    (3, 11, 1, 7, '[U:1:14]', 'workshop/5/bhop_a', 2, 0), (4, 7, 0, 6, 14, 'bhop_a', 3, 0);
CREATE TABLE bt_stagetimespb (style INT, track INT, map TEXT, stage INT, auth INT, time FLOAT);
INSERT INTO bt_stagetimespb VALUES (0, 0, 'bhop_a', 2, 123, 4), (0, 0, 'bhop_a', 3, 123, 10);
