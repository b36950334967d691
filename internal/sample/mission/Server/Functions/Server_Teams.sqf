// Small questions about sides, teams and players. None of them changes anything.

// side: returns the logic that holds its teams, commander and HQ.
WFBE_SE_FNC_LogicOf = {[WFBE_L_BLU, WFBE_L_OPF] select (WFBE_C_SIDES find _this)};

// unit: returns the team of its slot, even while it is a guest in another group.
WFBE_SE_FNC_TeamOf = {_this getVariable ["wfbe_home_team", group _this]};

// session: returns the body that its player was last known to have, or objNull.
WFBE_SE_FNC_BodyOf = {
	if (isNull (_this select SESSION_TEAM)) then {objNull} else {(_this select SESSION_TEAM) getVariable "wfbe_teamleader"}
};

// uid: returns the side that the player was accepted on, else their side at launch, else civilian.
WFBE_SE_FNC_SideOnRecord = {
	private ["_atLaunch"];
	_atLaunch = missionNamespace getVariable [format ["WFBE_PLAYER_%1_CONNECTED_AT_LAUNCH", _this], civilian];
	missionNamespace getVariable [format ["WFBE_JIP_USER%1_TEAM_JOINED", _this], _atLaunch]
};

// team: returns its living AI. That never includes a player, who may have just sat down.
WFBE_SE_FNC_SquadOf = {
	private ["_squad"];
	_squad = [];
	{
		if (alive _x && !isPlayer _x) then {_squad set [count _squad, _x]};
	} forEach units _this;
	_squad
};
