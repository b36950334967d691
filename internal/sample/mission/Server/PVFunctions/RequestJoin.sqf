// [body, session]: decides whether a player may join the side that they sit on, and tells them.
private ["_body", "_session", "_uid", "_isCurrent", "_side", "_stacking", "_onRecord", "_accepted"];

_body = _this select 0;
_session = _this select 1;
_uid = _session select SESSION_UID;
_isCurrent = {_session select SESSION_OPEN && getPlayerUID _body == _uid};

if (!call _isCurrent) exitWith {};
_side = side group _body; // the engine's word for it, not the client's

// Skill only matters for a newcomer. Asking can take half a minute.
_stacking = false;
if (WFBE_C_ANTISTACK_ENABLED == 1 && _session select SESSION_VERDICT == "" && (_uid call WFBE_SE_FNC_SideOnRecord) == civilian) then {
	_stacking = _side call WFBE_SE_FNC_IsStrongerSide;
};

// Decide, record and answer in one step.
isNil {
	if (!call _isCurrent) exitWith {};

	// A session is judged once. A repeated request only gets the same answer again.
	if (_session select SESSION_VERDICT == "") then {
		_onRecord = _uid call WFBE_SE_FNC_SideOnRecord;
		_accepted = if (_onRecord == civilian) then {!_stacking} else {_onRecord == _side};
		_session set [SESSION_VERDICT, if (_accepted) then {"accepted"} else {"refused"}];

		if (!_accepted && _onRecord != civilian) then {
			["INFORMATION", format ["RequestJoin.sqf: Player [%1] [%2] has been sent back to the lobby for teamswapping, original side [%3], joined side [%4].", name _body, _uid, _onRecord, _side]] call WFBE_CO_FNC_LogContent;
		};
		["INFORMATION", format ["RequestJoin.sqf: Player [%1] [%2] can join? [%3].", name _body, _uid, _accepted]] call WFBE_CO_FNC_LogContent;

		if (_accepted) then {
			missionNamespace setVariable [format ["WFBE_JIP_USER%1_TEAM_JOINED", _uid], _side];
			if (WFBE_C_ANTISTACK_ENABLED == 1) then {[_uid, str _side] call WFBE_SE_FNC_CallDatabaseStoreSide};
		};
	};
	[_body, ["join-answer", _session select SESSION_VERDICT == "accepted"]] call WFBE_SE_FNC_SendToClient;
};
