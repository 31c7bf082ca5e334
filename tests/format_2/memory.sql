-- A dump of the memory store, with the transcript's folder left out.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE forgotten (id TEXT PRIMARY KEY, sharing TEXT NOT NULL DEFAULT 'none') WITHOUT ROWID;
INSERT INTO "forgotten" VALUES('09d29f802f34','new');
CREATE TABLE run (key TEXT PRIMARY KEY, time REAL NOT NULL, output BLOB NOT NULL, checksum TEXT NOT NULL);
CREATE TABLE shared_position (source TEXT NOT NULL, number INTEGER NOT NULL);
CREATE TABLE sighting (turn INTEGER, slice TEXT, sharing TEXT NOT NULL, PRIMARY KEY (turn, slice)) WITHOUT ROWID;
INSERT INTO "sighting" VALUES(1,'a9c060dfcaaa','new');
INSERT INTO "sighting" VALUES(2,'a9c060dfcaaa','new');
INSERT INTO "sighting" VALUES(3,'0567847da516','new');
INSERT INTO "sighting" VALUES(3,'d3d22c6b2631','new');
INSERT INTO "sighting" VALUES(4,'86a8dca07f9a','new');
INSERT INTO "sighting" VALUES(4,'f00036257b6f','new');
INSERT INTO "sighting" VALUES(5,'7cd158f77e3e','new');
CREATE TABLE slice (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, type TEXT NOT NULL,
        workspace TEXT NOT NULL, time REAL NOT NULL, body TEXT NOT NULL);
INSERT INTO "slice" VALUES(1,'a9c060dfcaaa','location','',1577837100.0,'{"type": "location", "text": "src/tax.py", "prompt": "What is the tax rate?", "command": "", "paths": ["src/tax.py"], "source": ["/transcripts/talk.jsonl", 7, "26b1af15e6bb502f2f8901579f40f21e"], "time": 1577837100.0, "workspace": "", "files": {"src/tax.py": "4f88f084544703f5bdeee1c3a8935591"}, "task": ""}');
INSERT INTO "slice" VALUES(2,'d3d22c6b2631','location','',1577837280.0,'{"type": "location", "text": "Makefile", "prompt": "Run the tests.", "command": "", "paths": ["Makefile"], "source": ["/transcripts/talk.jsonl", 11, "26b1af15e6bb502f2f8901579f40f21e"], "time": 1577837280.0, "workspace": "", "files": {"Makefile": "ee5d2b6c52db8e65ec605fb68394bc46"}, "task": ""}');
INSERT INTO "slice" VALUES(3,'0567847da516','command','',1577837460.0,'{"type": "command", "text": "To run the tests: `make test`", "prompt": "Run the tests.", "command": "make test", "paths": [], "source": ["/transcripts/talk.jsonl", 11, "26b1af15e6bb502f2f8901579f40f21e"], "time": 1577837460.0, "workspace": "", "files": {"Makefile": "ee5d2b6c52db8e65ec605fb68394bc46"}, "task": "test"}');
INSERT INTO "slice" VALUES(4,'f00036257b6f','decision','',1577837520.0,'{"type": "decision", "text": "We decided to keep prices in cents.", "prompt": "", "command": "", "paths": [], "source": ["/transcripts/talk.jsonl", 20, "26b1af15e6bb502f2f8901579f40f21e"], "time": 1577837520.0, "workspace": "", "files": {}, "task": ""}');
INSERT INTO "slice" VALUES(5,'86a8dca07f9a','preference','',1577837520.0,'{"type": "preference", "text": "I prefer na\u00efve datetimes.", "prompt": "", "command": "", "paths": [], "source": ["/transcripts/talk.jsonl", 20, "26b1af15e6bb502f2f8901579f40f21e"], "time": 1577837520.0, "workspace": "", "files": {}, "task": ""}');
INSERT INTO "slice" VALUES(7,'7cd158f77e3e','correction','',1577837580.0,'{"type": "correction", "text": "No, don''t mock the database in tests.", "prompt": "", "command": "", "paths": [], "source": ["/transcripts/talk.jsonl", 21, "26b1af15e6bb502f2f8901579f40f21e"], "time": 1577837580.0, "workspace": "", "files": {}, "task": ""}');
CREATE TABLE turn (number INTEGER PRIMARY KEY, conversation TEXT NOT NULL, line INTEGER NOT NULL,
        time REAL NOT NULL, prompt TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT 0, UNIQUE (conversation, line));
INSERT INTO "turn" VALUES(1,'26b1af15e6bb502f2f8901579f40f21e',1,1577836920.0,'Where is the tax added?',0);
INSERT INTO "turn" VALUES(2,'26b1af15e6bb502f2f8901579f40f21e',7,1577837100.0,'What is the tax rate?',0);
INSERT INTO "turn" VALUES(3,'26b1af15e6bb502f2f8901579f40f21e',11,1577837280.0,'Run the tests.',1);
INSERT INTO "turn" VALUES(4,'26b1af15e6bb502f2f8901579f40f21e',20,1577837520.0,'',3);
INSERT INTO "turn" VALUES(5,'26b1af15e6bb502f2f8901579f40f21e',21,1577837580.0,'',0);
CREATE INDEX slice_by_type ON slice (type, time);
CREATE INDEX turn_by_time ON turn (time);
CREATE INDEX turn_with_prompt ON turn (number, time, revision) WHERE prompt != '';
CREATE INDEX sighting_by_slice ON sighting (slice);
CREATE INDEX sighting_to_send ON sighting (turn) WHERE sharing = 'new'
;
COMMIT;
