// Records the side of a player who was there at launch, and so sends no join request.
// Any client can send the signal, at any time and with anything in it.

"WFBE_CLIENT_HAS_CONNECTED_AT_LAUNCH" addPublicVariableEventHandler {
	private ["_body", "_uid", "_side", "_onRecord", "_accepted"];
	_body = _this select 1;
	if (typeName _body != "OBJECT" || {getPlayerUID _body == ""}) exitWith {
		["WARNING", "clientHasConnectedAtLaunch.sqf: Ignored a launch signal that carries no player."] call WFBE_CO_FNC_LogContent;
	};

	_uid = getPlayerUID _body;
	_side = side (_body call WFBE_SE_FNC_TeamOf);
	_onRecord = _uid call WFBE_SE_FNC_SideOnRecord;
	_accepted = _onRecord in [civilian, _side] || WFBE_C_GAMEPLAY_TEAMSWAP_DISABLE == 0;
	if (_accepted) then {
		missionNamespace setVariable [format ["WFBE_PLAYER_%1_CONNECTED_AT_LAUNCH", _uid], _side];
	} else {
		["WARNING", format ["clientHasConnectedAtLaunch.sqf: Refused [%1] on [%2]: they belong to [%3].", _uid, _side, _onRecord]] call WFBE_CO_FNC_LogContent;
	};

	// To this client alone: another would take it for its own.
	WFBE_P_HAS_CONNECTED_AT_LAUNCH_ACK = _accepted;
	(owner _body) publicVariableClient "WFBE_P_HAS_CONNECTED_AT_LAUNCH_ACK";
};
