// Receives what clients send with WFBE_CO_FNC_SendToServer. A handler takes the value
// from _this, never from the variable, which the next client's request overwrites.

SRVFNCRequestJoin = compile preprocessFileLineNumbers "Server\PVFunctions\RequestJoin.sqf";
SRVFNCRequestOnUnitKilled = compile preprocessFileLineNumbers "Server\PVFunctions\RequestOnUnitKilled.sqf";
SRVFNCRequestSpecial = compile preprocessFileLineNumbers "Server\PVFunctions\RequestSpecial.sqf";

"WFBE_PVF_RequestOnUnitKilled" addPublicVariableEventHandler {(_this select 1 select 1) spawn SRVFNCRequestOnUnitKilled};
"WFBE_PVF_RequestSpecial" addPublicVariableEventHandler {(_this select 1 select 1) call SRVFNCRequestSpecial};

// A join request is [body, uid]. It is tied to its session here, before anything can wait.
"WFBE_PVF_RequestJoin" addPublicVariableEventHandler {
	private ["_request", "_session"];
	_request = _this select 1 select 1;
	_session = (_request select 1) call WFBE_SE_FNC_LatestSession;
	if (count _session > 0) then {[_request select 0, _session] spawn SRVFNCRequestJoin};
};
