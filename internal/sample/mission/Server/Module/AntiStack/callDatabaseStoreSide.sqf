// [uid, side name]: stores the side that a player is on: "WEST", "EAST" or "NONE".
private ["_uid", "_side", "_number", "_reply"];

_uid = _this select 0;
_side = _this select 1;
_number = _side call WFBE_SE_FNC_SideNumber;

["INFORMATION", format ["CallDatabaseStoreSide.sqf: Calling database with procedure: [STORE_SIDE], side: [%3], UID being checked against database is: [%1]. Parameters: %1,%2", _uid, _number, _side]] call WFBE_CO_FNC_LogContent;
_reply = (format ["404,%1,%2", _uid, _number]) call WFBE_SE_FNC_CallDatabase;
["INFORMATION", format ["CallDatabaseStoreSide.sqf: Called database with procedure: [STORE_SIDE], response is: %1", _reply select 2]] call WFBE_CO_FNC_LogContent;

if !(_reply select 0) then {
	["ERROR", format ["CallDatabaseStoreSide.sqf: CRITICAL ERROR! The database did not store the side of [%1].", _uid]] call WFBE_CO_FNC_LogContent;
};
