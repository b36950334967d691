// The group sweep: removes orphaned squads, and the empty groups that Arma 2 never removes itself.
private ["_reapOrphans", "_countOn", "_untaggedOn", "_empty", "_reaped"];

// team: removes its squad if the player has been away for too long.
// It is one step, so that the player cannot come back between the test and the delete.
_reapOrphans = {
	private ["_since"];
	isNil {
		_since = _this getVariable "wfbe_orphaned_at";
		if (!isNil "_since" && {_since >= 0 && time - _since > WFBE_C_DISCONNECT_ZOMBIE_TIMEOUT}) then {
			{deleteVehicle _x} forEach (_this call WFBE_SE_FNC_SquadOf);
			_this setVariable ["wfbe_orphaned_at", -1];
		};
	};
};
_countOn = {{side _x == _this} count allGroups};
_untaggedOn = {{side _x == _this && isNil {_x getVariable "wfbe_group_src"}} count allGroups};

while {true} do {
	sleep 60;
	{_x call _reapOrphans} forEach ((WFBE_L_BLU getVariable "wfbe_teams") + (WFBE_L_OPF getVariable "wfbe_teams"));

	_empty = {count units _x == 0} count allGroups;
	_reaped = {_x call WFBE_CO_FNC_ReapGroup} count allGroups;
	diag_log format [
		"GCSTAT|v1|reaped=%1|emptyFound=%2|west=%3|east=%4|guer=%5|untW=%6|untE=%7|untG=%8|t=%9",
		_reaped, _empty,
		west call _countOn, east call _countOn, resistance call _countOn,
		west call _untaggedOn, east call _untaggedOn, resistance call _untaggedOn,
		round (time / 60)
	];
};
