-- MySQL dump
/*!40101 SET NAMES utf8mb4 */;
DROP TABLE IF EXISTS `ck_playertimes`;
CREATE TABLE `ck_playertimes` (
  `steamid` varchar(32) NOT NULL DEFAULT '',
  `mapname` varchar(32) NOT NULL DEFAULT '',
  `name` varchar(64) DEFAULT NULL,
  `runtimepro` decimal(12,6) NOT NULL DEFAULT -1.000000,
  `style` int(11) NOT NULL DEFAULT 0,
  `timestamp` timestamp NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`steamid`,`mapname`,`style`)
) ENGINE=InnoDB;
LOCK TABLES `ck_playertimes` WRITE;
INSERT INTO `ck_playertimes` VALUES ('STEAM_1:1:61','dash','RenÃ©',45.46,0,'2020-01-02 03:04:05'),('STEAM_0:0:7','dash','it\'s; (me)',50,0,'2020-01-03 00:00:00'),('STEAM_1:1:61','dash','RenÃ©',60,2,'0000-00-00 00:00:00'),('STEAM_1:0:7','dash','x',9,5,NULL),('STEAM_1:0:8','dash','x',-1,0,NULL),('BOT','dash','x',1,0,NULL);
UNLOCK TABLES;
INSERT INTO `ck_bonus` (`steamid`, `name`, `mapname`, `runtime`, `zonegroup`, `style`) VALUES
('STEAM_1:0:7', 'x', 'Surf_Other', 12.5, 2, 0);
INSERT INTO `ck_wrcps` (`steamid`, `name`, `mapname`, `runtimepro`, `stage`, `style`) VALUES
('STEAM_1:0:7', 'x', 'dash', 8.25, 2, 0),
('STEAM_1:0:7', 'x', 'dash', 1, 0, 0);
INSERT INTO `ck_maptier` (`mapname`, `tier`) VALUES ('dash', 3), ('surf_other', 1);
