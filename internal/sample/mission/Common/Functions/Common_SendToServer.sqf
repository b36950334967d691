// [request, arguments]: sends a request to its handler in Init_Requests.sqf.
private ["_variable"];

_variable = "WFBE_PVF_" + (_this select 0);

// Set and send in one step, or another script could put its own value in between.
isNil {
	missionNamespace setVariable [_variable, ["SRVFNC" + (_this select 0), _this select 1]];
	publicVariableServer _variable;
};
