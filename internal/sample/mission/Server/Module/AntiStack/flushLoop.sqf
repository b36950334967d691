// Tells the database every two minutes who plays on which side.
private ["_request", "_side"];

sleep 10;
while {true} do {
	isNil {
		_request = "303";
		{
			// The side on record: a player who is about to be refused sits on the other one.
			_side = (_x select SESSION_UID) call WFBE_SE_FNC_SideOnRecord;
			if (_x select SESSION_OPEN && _side != civilian) then {
				_request = _request + format [",%1,%2", _x select SESSION_UID, (str _side) call WFBE_SE_FNC_SideNumber];
			};
		} forEach WFBE_SE_SESSIONS;

		if !((_request call WFBE_SE_FNC_CallDatabase) select 0) then {
			["ERROR", "CallDatabaseSendPlayerList.sqf: CRITICAL ERROR! The database did not take the player list."] call WFBE_CO_FNC_LogContent;
		};
	};
	sleep 120;
};
