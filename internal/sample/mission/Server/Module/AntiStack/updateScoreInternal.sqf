// Samples every player's score, because it cannot be read once they have left.
private ["_body"];

while {true} do {
	waitUntil {count WFBE_SE_SESSIONS > 0};
	isNil {
		{
			_body = _x call WFBE_SE_FNC_BodyOf;
			if (alive _body && {getPlayerUID _body == _x select SESSION_UID}) then {
				missionNamespace setVariable ["WFBE_SE_SCORE_" + (_x select SESSION_UID), score _body];
			};
		} forEach WFBE_SE_SESSIONS;
	};
	sleep 2;
};
