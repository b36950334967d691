// [victim, killer]: the kill hook. It trashes the victim whoever the killer was, if there was one.
private ["_victim"];

_victim = _this select 0;
if (alive _victim) exitWith {}; // any client can send this request

["INFORMATION", format ["RequestOnUnitKilled.sqf: [%1] [%2] has been killed by [%3].", side group _victim, _victim, _this select 1]] call WFBE_CO_FNC_LogContent;
_victim call WFBE_SE_FNC_QueueTrash;
