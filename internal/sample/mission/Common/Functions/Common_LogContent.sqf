// [level, text]: writes a line to this machine's log, in the form that checkrpt reads.

diag_log format ["[WFBE (%1)] [frameno:%2 | ticktime:%3 | fps:%4] %5", _this select 0, diag_frameno, diag_tickTime, diag_fps, _this select 1];
