// The supply list, in which supply missions look their player up: one [body, uid] for each.

WFBE_SE_PLAYERLIST = [];

// uid: removes the player's row.
WFBE_SE_FNC_DropListRow = {
	private ["_others"];
	_others = [];
	{
		if (_x select 1 != _this) then {_others set [count _others, _x]};
	} forEach WFBE_SE_PLAYERLIST;
	WFBE_SE_PLAYERLIST = _others;
};

// A client sends its body once it has joined, and after every respawn.
"WFBE_C_PLAYER_OBJECT" addPublicVariableEventHandler {
	private ["_body", "_uid", "_row", "_team"];
	_body = _this select 1;
	_uid = getPlayerUID _body;
	if (_uid == "") exitWith {}; // its player has already left

	_row = count WFBE_SE_PLAYERLIST;
	{
		if (_x select 1 == _uid) then {_row = _forEachIndex};
	} forEach WFBE_SE_PLAYERLIST;
	WFBE_SE_PLAYERLIST set [_row, [_body, _uid]];

	_team = (_uid call WFBE_SE_FNC_LatestSession) select SESSION_TEAM;
	if (!isNull _team) then {
		_body setVariable ["wfbe_home_team", _team];
		_team setVariable ["wfbe_teamleader", _body];
	};
};
