// uid: stores what the player has scored since the last store. Call it inside isNil {}.
private ["_uid", "_total", "_difference", "_reply"];

// The engine's score outlasts a reconnect, so the sample and its baseline are never cleared.
_uid = _this;
_total = missionNamespace getVariable ["WFBE_SE_SCORE_" + _uid, 0];
_difference = _total - (missionNamespace getVariable ["WFBE_SE_SCORE_STORED_" + _uid, 0]);
missionNamespace setVariable ["WFBE_SE_SCORE_STORED_" + _uid, _total];

["INFORMATION", format ["CallDatabaseStore.sqf: Calling database with procedure: [STORE], score difference: [%2], UID being checked against database is: [%1]. Parameters: %1,%2", _uid, _difference]] call WFBE_CO_FNC_LogContent;
_reply = (format ["202,%1,%2", _uid, _difference]) call WFBE_SE_FNC_CallDatabase;
["INFORMATION", format ["CallDatabaseStore.sqf: Called database with procedure: [STORE], RESPONSE IS: %1", _reply select 2]] call WFBE_CO_FNC_LogContent;

if !(_reply select 0) then {
	["ERROR", format ["CallDatabaseStore.sqf: CRITICAL ERROR! The database did not store the score of [%1].", _uid]] call WFBE_CO_FNC_LogContent;
};
