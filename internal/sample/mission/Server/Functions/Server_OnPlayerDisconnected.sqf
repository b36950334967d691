// [uid, name, token]: cleans up after a player who has left.
private ["_uid", "_session", "_who", "_isLatest"];

_uid = _this select 0;
_session = _this call WFBE_SE_FNC_FindSession;
_who = format ["[%1] [%2]", _this select 1, _uid];

sleep 0.5; // the engine is still handing the player's units to the server
["INFORMATION", format ["Server_PlayerDisconnected.sqf: Player %1 has left the game", _who]] call WFBE_CO_FNC_LogContent;

// One step, so that the player cannot come back half way through it.
isNil {
	// What belongs to this session can always go.
	{deleteVehicle _x} forEach (_session select SESSION_OBJECTS);
	[_session, false] call WFBE_SE_FNC_ReleaseTeam;
	if (WFBE_C_ANTISTACK_ENABLED == 1) then {_uid call WFBE_SE_FNC_CallDatabaseStore};

	// What is kept under the UID belongs to the player's latest session.
	_isLatest = (_uid call WFBE_SE_FNC_LatestSession) select SESSION_TOKEN == _session select SESSION_TOKEN;
	if (_isLatest) then {
		missionNamespace setVariable ["WFBE_AI_DELEGATION_" + _uid, nil];
		_uid call WFBE_SE_FNC_DropListRow;
		if (WFBE_C_ANTISTACK_ENABLED == 1) then {[_uid, "NONE"] call WFBE_SE_FNC_CallDatabaseStoreSide};
	};
	_session call WFBE_SE_FNC_DropSession;
};

if (WFBE_C_ANTISTACK_ENABLED == 1) then {
	["INFORMATION", format ["Server_PlayerDisconnected.sqf: Player %1 has disconnected.", _who]] call WFBE_CO_FNC_LogContent;
} else {
	["INFORMATION", format ["Server_PlayerDisconnected.sqf: AntiStack is disabled; skipped score DB save for player %1.", _who]] call WFBE_CO_FNC_LogContent;
};
