// side: returns its skill, or -1 if the database does not tell. It may sleep.
private ["_reply", "_ticket"];

// The extension answers with a ticket, and has the result ready some time later.
_reply = (format ["606,%1", (str _this) call WFBE_SE_FNC_SideNumber]) call WFBE_SE_FNC_CallDatabase;
if (_reply select 0) then {
	_ticket = _reply select 1;
	for "_try" from 1 to 9 do {
		_reply = (format ["707,%1", _ticket]) call WFBE_SE_FNC_CallDatabase;
		if (_reply select 0) exitWith {};
		sleep 3;
	};
};
if (_reply select 0) exitWith {_reply select 1};

["ERROR", format ["CallDatabaseRequestSideTotalSkill.sqf: CRITICAL ERROR! The database gave no skill for [%1].", _this]] call WFBE_CO_FNC_LogContent;
-1
