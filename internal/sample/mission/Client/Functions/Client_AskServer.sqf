// [name of the answer's variable, code that asks]: returns the server's answer.
// It asks every 30 s, four times at most. No answer counts as a refusal.
private ["_answer", "_ask", "_deadline"];

_answer = _this select 0;
_ask = _this select 1;

for "_try" from 1 to 4 do {
	call _ask;
	_deadline = time + 30;
	waitUntil {sleep 0.1; !isNil _answer || time >= _deadline};
	if (!isNil _answer) exitWith {};
	["WARNING", format ["Init_Client.sqf: No answer from the server to try %1.", _try]] call WFBE_CO_FNC_LogContent;
};
missionNamespace getVariable [_answer, false]
