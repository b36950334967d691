// Logs AFK kicks. The engine does not say who sent a variable, so any client can name
// anybody. The server therefore watches for itself who has stood still.

#define PERIOD 2

// session: notes the time if its player has moved.
WFBE_SE_FNC_WatchMovement = {
	private ["_place"];
	_place = getPos (_this call WFBE_SE_FNC_BodyOf);
	if (_place distance (_this select SESSION_PLACE) > 0.5) then {
		_this set [SESSION_PLACE, _place];
		_this set [SESSION_MOVED_AT, time];
	};
};

"AFKthresholdExceededName" addPublicVariableEventHandler {
	private ["_name", "_confirmed"];
	_name = _this select 1;
	_confirmed = false;
	{
		_x call WFBE_SE_FNC_WatchMovement;
		if (_x select SESSION_NAME == _name && time - (_x select SESSION_MOVED_AT) >= 60 * WFBE_C_AFK_TIME - PERIOD) then {_confirmed = true};
	} forEach WFBE_SE_SESSIONS;

	if (_confirmed) then {
		["INFORMATION", format ["initAFKkickHandler.sqf: Player %1 has been kicked from game for being AFK.", _name]] call WFBE_CO_FNC_LogContent;
	} else {
		["WARNING", format ["initAFKkickHandler.sqf: Ignored an AFK report on %1, who has not been idle.", _name]] call WFBE_CO_FNC_LogContent;
	};
};

while {true} do {
	waitUntil {count WFBE_SE_SESSIONS > 0};
	isNil {{_x call WFBE_SE_FNC_WatchMovement} forEach WFBE_SE_SESSIONS};
	sleep PERIOD;
};
