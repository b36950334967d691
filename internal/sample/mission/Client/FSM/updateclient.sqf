// The one AFK clock. It goes by movement, not by keys, so a passenger is never idle.
private ["_timeout", "_place", "_movedAt", "_warnedAt", "_marked", "_left"];

_timeout = 60 * WFBE_C_AFK_TIME;
_place = getPos player;
_movedAt = time;
_warnedAt = -30;
_marked = false;
_left = _timeout;

while {_left > 0} do {
	sleep 1;
	if (_place distance getPos player > 0.5) then {
		_place = getPos player;
		_movedAt = time;
	};
	_left = _movedAt + _timeout - time;

	// In the last 10 minutes: a mark, and a warning every 30 s. In the last two: every second.
	if (_left < 600) then {
		if (!_marked) then {player setVariable ["WASP_AFK", true, true]};
		if (_left < 120 || time - _warnedAt >= 30) then {
			hintSilent format ["Move, or you will be kicked in %1 s.", ceil _left];
			_warnedAt = time;
		};
	} else {
		if (_marked) then {player setVariable ["WASP_AFK", false, true]};
	};
	_marked = _left < 600;
};

AFKthresholdExceededName = name player;
publicVariableServer "AFKthresholdExceededName";

// BattlEye kicks whoever broadcasts this name: see BattlEyeFilter\publicvariable.txt.
kickAFK = name player;
publicVariable "kickAFK";
