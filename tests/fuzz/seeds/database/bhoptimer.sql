PRAGMA foreign_keys=OFF;
CREATE TABLE mapzones (id INTEGER PRIMARY KEY, map TEXT, type INT, corner1_x FLOAT, corner1_y FLOAT, corner1_z FLOAT, corner2_x FLOAT, corner2_y FLOAT, corner2_z FLOAT, destination_x FLOAT, destination_y FLOAT, destination_z FLOAT, track INT, flags INT, data INT, form INT, target TEXT);
INSERT INTO mapzones VALUES(1,'surf_a',0,-64,-64,0,64,64,128,0,0,0,0,0,0,0,''),(2,'surf_a',1,-400,-64,0,-300,64,128,0,0,0,0,0,0,2,'end'),(3,'surf_a',8,0,0,0,0,0,0,8,8,1,0,0,0,0,NULL);
CREATE TABLE maptiers (map TEXT, tier INT);
INSERT INTO maptiers VALUES('surf_a',3);
