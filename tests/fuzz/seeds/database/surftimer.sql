/*!40101 SET NAMES utf8 */;
CREATE TABLE `ck_maptier` (`mapname` varchar(54), `tier` int(12), `maxvelocity` float, PRIMARY KEY (`mapname`));
INSERT INTO `ck_maptier` VALUES ('surf_a',2,5000),('it\'s',1,3500);
-- Zones
INSERT INTO `ck_zones` VALUES ('surf_a',0,1,0,-64,-64,0,64,64,128,0,0,0,'s','None','player',1,260),('surf_a',1,2,0,-400,-64,0,-300,64,128,0,0,0,'e','None','player',1,250);
INSERT INTO `ck_spawnlocations` VALUES ('surf_a',8,8,1,0,90,0,0,0,0,0,1,0);
