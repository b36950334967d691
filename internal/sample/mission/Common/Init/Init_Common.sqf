// The functions that every machine has.

WFBE_CO_FNC_ChangeTeamFunds = compile preprocessFileLineNumbers "Common\Functions\Common_ChangeTeamFunds.sqf";
WFBE_CO_FNC_CreateGroup = compile preprocessFileLineNumbers "Common\Functions\Common_CreateGroup.sqf";
WFBE_CO_FNC_CreateUnit = compile preprocessFileLineNumbers "Common\Functions\Common_CreateUnit.sqf";
WFBE_CO_FNC_CreateVehicle = compile preprocessFileLineNumbers "Common\Functions\Common_CreateVehicle.sqf";
WFBE_CO_FNC_LogContent = compile preprocessFileLineNumbers "Common\Functions\Common_LogContent.sqf";
WFBE_CO_FNC_OnUnitKilled = compile preprocessFileLineNumbers "Common\Functions\Common_OnUnitKilled.sqf";
WFBE_CO_FNC_ReapGroup = compile preprocessFileLineNumbers "Common\Functions\Common_ReapGroup.sqf";
WFBE_CO_FNC_SendToServer = compile preprocessFileLineNumbers "Common\Functions\Common_SendToServer.sqf";
TrashObject = compile preprocessFileLineNumbers "Common\Functions\Common_TrashObject.sqf";
