// [session, is back in the same slot]: takes its team from a session that has ended.
// Call it inside isNil {}. Only the first call for a session does anything, which is
// what keeps a late cleanup away from whoever has the team by then.
private ["_session", "_team", "_wallets", "_logic"];

_session = _this select 0;
_team = _session select SESSION_TEAM;
if (isNull _team) exitWith {};
_session set [SESSION_TEAM, grpNull];

_wallets = missionNamespace getVariable ("WFBE_JIP_USER" + (_session select SESSION_UID));
_wallets set [WFBE_C_SIDES find side _team, _team getVariable "wfbe_funds"];

if (WFBE_C_AI_TEAMS_JIP_PRESERVE == 1) then {
	_team setVariable ["wfbe_orphaned_at", time]; // for server_groupsGC.sqf
} else {
	{deleteVehicle _x} forEach (_team call WFBE_SE_FNC_SquadOf);
};

// The slot's body comes home if it has a player again, and goes if it has none. Never both.
{
	if ((_x call WFBE_SE_FNC_TeamOf) == _team) then {
		if (isPlayer _x) then {[_x] joinSilent _team} else {deleteVehicle _x};
	};
} forEach playableUnits;

_logic = (side _team) call WFBE_SE_FNC_LogicOf;
if ((_logic getVariable "wfbe_commander") == _team && !(_this select 1)) then {
	_logic setVariable ["wfbe_commander", grpNull, true];
};

_team setVariable ["wfbe_uid", nil];
_team setVariable ["wfbe_teamleader", nil];
