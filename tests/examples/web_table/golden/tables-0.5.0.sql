BEGIN TRANSACTION;
CREATE TABLE links (
        secret TEXT PRIMARY KEY, table_id INTEGER REFERENCES tables ON DELETE CASCADE, seat INTEGER
    );
INSERT INTO "links" VALUES('FR4S_C4B2WS6RR8pAA2nUA',1,0);
INSERT INTO "links" VALUES('wHoiRh7ehGjAc2R4NXtlyg',2,0);
INSERT INTO "links" VALUES('na5holbubExra6jRISGlvA',2,1);
CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT, save TEXT, seating TEXT, touched REAL
    );
INSERT INTO "tables" VALUES(1,'{"format":1,"game":"quicky","rules":{"type":"quicky_rules","decks":1,"jokers":2,"wilds":["2c","2d","2h","2s","Jh","Js","Kc","Kd","Kh","Ks"],"kinds":["flush","full_house","fuller_house","many_pair","pair","quadruple","run","triple","two_pair"],"patterns":[],"min_flush":5,"min_run":5,"max_run":null,"wrap_runs":true,"hand_size":7,"declared_turns":2,"plays_per_turn":1,"steal_last_card":true,"on_failure":"end_game","max_rounds":1000,"after_play":null,"house_rules":[{"name":"pass_left","count":1}]},"seed":"143068573117557358323370153989341824615","start":{"hands":[["3c","4c","4s","5h","7h","7s","Kd"],["As","2h","6h","7c","Td","Jd","Kc"]],"draw_pile":["5c","Ts","5d","5s","Tc","Th","Jk","7d","9c","4h","8c","8h","Jk","4d","2s","6s","Qd","Ac","3s","9d","9s","Qh","Jc","6d","9h","Ks","3d","2c","Js","Qs","Qc","8s","2d","6c","Jh","Ah","Kh","8d","3h","Ad"],"discard_pile":[],"active":[0,1],"turn":0,"declarations":[null,null],"turns_taken":[0,0],"house":{"notes":{},"piles":[],"agenda":[{"moment":{"type":"after_deal"},"heard":[],"asker":null,"waiting_for":[],"answered":[],"answers":[]},{"moment":{"type":"declaring"},"heard":[],"asker":null,"waiting_for":[],"answered":[],"answers":[]}]}},"actions":[],"digest":"34e624c22a1a57fbc1d816751aa1f9a4d3a5f634af80bba428325a7e705c7e87"}','{"names": ["Zo\u00eb", "Bot 2"], "bot": "greedy", "bots": [1], "stand_ins": []}',1.79827657702256155014e+09);
INSERT INTO "tables" VALUES(2,'{"format":1,"game":"quash","rules":{"type":"quash_rules","hand_size":7,"suit_order":"scdh","two_beats_ace":true,"loser_keeps_own_card":true,"wrap_straights":false,"max_rounds":1000,"judge":null},"seed":"158563425846597800048225978732632652574","start":{"hands":[["8s","9h","Jd","Qd","Qh","Qs","Kd"],["5d","7h","8c","8d","Js","Qc","Kh"]],"decks":[["2s","3s","6s","2h","4d","4h","7c","5c","Th","9d","Ad","Td","3d","4c","Ts","Ah","Ks","Jh","3h"],["5s","5h","7d","6h","9c","2c","Kc","6c","As","Ac","Jc","3c","9s","6d","2d","8h","7s","4s","Tc"]],"laid":[null,null],"active":[0,1],"waiting_for":[0,1]},"actions":[{"player":0,"action":{"type":"lay","card":"8s"}},{"player":1,"action":{"type":"forfeit"}}],"digest":"6bac9ab2eeb22fb6ffe7b5da8a564e79f1bdb8082806485cc166963278b3fa78"}','{"names": ["Ana", "Bo"], "bot": "greedy", "bots": [], "stand_ins": []}',1.79827657702963948247e+09);
CREATE INDEX by_age ON tables (touched);
CREATE INDEX by_table ON links (table_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',2);
COMMIT;
