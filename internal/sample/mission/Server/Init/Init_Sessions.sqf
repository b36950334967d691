// A session is one stay of one player, from their connect event to the end of its cleanup.
//
// A UID cannot tell a stay from the next one, and a player can be back before their
// cleanup has run, or even before the engine reports that they left. So whatever
// sleeps holds on to a session, and asks whether it still counts before each change.

// A session is an array with these fields.
SESSION_UID = 0;
SESSION_NAME = 1;
SESSION_TOKEN = 2;    // the engine's _id, which is new for every connection
SESSION_OPEN = 3;     // false once the player is known to have gone
SESSION_TEAM = 4;     // grpNull until the team is claimed, and again once it is released
SESSION_VERDICT = 5;  // on the join request: "", "accepted" or "refused"
SESSION_OBJECTS = 6;  // what the client built
SESSION_PLACE = 7;    // where the player was last seen,
SESSION_MOVED_AT = 8; // and since when

WFBE_SE_SESSIONS = []; // oldest first

// uid: returns the player's latest session, or [] if they never connected.
WFBE_SE_FNC_LatestSession = {missionNamespace getVariable ["WFBE_SE_SESSION_" + _this, []]};

// [uid, name, token]: returns that connection's session, or [] if there is none.
WFBE_SE_FNC_FindSession = {
	private ["_found"];
	_found = [];
	{
		if (_x select SESSION_UID == _this select 0 && _x select SESSION_TOKEN == _this select 2) then {_found = _x};
	} forEach WFBE_SE_SESSIONS;
	_found
};

// [uid, name, token]: opens a session, which ends any earlier one of the same player.
WFBE_SE_FNC_OpenSession = {
	private ["_earlier", "_session"];
	_earlier = (_this select 0) call WFBE_SE_FNC_LatestSession;
	if (count _earlier > 0) then {_earlier set [SESSION_OPEN, false]};

	_session = _this + [true, grpNull, "", [], [0, 0, 0], time];
	WFBE_SE_SESSIONS = WFBE_SE_SESSIONS + [_session];
	missionNamespace setVariable ["WFBE_SE_SESSION_" + (_this select 0), _session];
};

// session: forgets it. Subtraction cannot remove an array from an array.
WFBE_SE_FNC_DropSession = {
	private ["_others"];
	_others = [];
	{
		if (_x select SESSION_TOKEN != _this select SESSION_TOKEN) then {_others set [count _others, _x]};
	} forEach WFBE_SE_SESSIONS;
	WFBE_SE_SESSIONS = _others;
};

// The engine's handlers are never suspended, so sessions open and close in the order of
// their events. The server connects too, with no UID, and a connect event can come twice.
WFBE_SE_FNC_ConnectEvent = {
	if (_this select 0 == "" || {count (_this call WFBE_SE_FNC_FindSession) > 0}) exitWith {};
	_this call WFBE_SE_FNC_OpenSession;
	_this spawn WFBE_SE_FNC_OnPlayerConnected;
};
WFBE_SE_FNC_DisconnectEvent = {
	private ["_session"];
	_session = _this call WFBE_SE_FNC_FindSession;
	if (count _session == 0) exitWith {};
	_session set [SESSION_OPEN, false];
	_this spawn WFBE_SE_FNC_OnPlayerDisconnected;
};
onPlayerConnected "[_uid, _name, _id] call WFBE_SE_FNC_ConnectEvent";
onPlayerDisconnected "[_uid, _name, _id] call WFBE_SE_FNC_DisconnectEvent";
