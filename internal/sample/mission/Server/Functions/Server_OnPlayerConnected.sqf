// [uid, name, token]: gives a player who has connected their team.
private ["_uid", "_session"];

_uid = _this select 0;
["INFORMATION", format ["Server_PlayerConnected.sqf: Player [%1] [%2] has joined the game", _this select 1, _uid]] call WFBE_CO_FNC_LogContent;

_session = _this call WFBE_SE_FNC_FindSession;
if (count _session == 0) exitWith {};

// A slow machine sits down minutes after it connects. So look for as long as
// this session lasts, and no longer: the UID may be back in a later one.
while {_session select SESSION_OPEN && isNull (_session select SESSION_TEAM)} do {
	isNil {
		{
			if (getPlayerUID _x == _uid && _session select SESSION_OPEN) exitWith {[_session, _x] call WFBE_SE_FNC_ClaimTeam};
		} forEach playableUnits;
	};
	if (isNull (_session select SESSION_TEAM)) then {sleep 0.5};
};
