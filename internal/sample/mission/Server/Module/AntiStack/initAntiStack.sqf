// AntiStack keeps newcomers off the stronger side. It rates players by the scores in a database.

WFBE_SE_FNC_CallDatabase = compile preprocessFileLineNumbers "Server\Module\AntiStack\callDatabase.sqf";
WFBE_SE_FNC_CallDatabaseRequestSideTotalSkill = compile preprocessFileLineNumbers "Server\Module\AntiStack\callDatabaseRequestSideTotalSkill.sqf";
WFBE_SE_FNC_CallDatabaseStore = compile preprocessFileLineNumbers "Server\Module\AntiStack\callDatabaseStore.sqf";
WFBE_SE_FNC_CallDatabaseStoreSide = compile preprocessFileLineNumbers "Server\Module\AntiStack\callDatabaseStoreSide.sqf";
WFBE_SE_FNC_IsStrongerSide = compile preprocessFileLineNumbers "Server\Module\AntiStack\isStrongerSide.sqf";

// side name: returns the database's number for it.
WFBE_SE_FNC_SideNumber = {(["WEST", "EAST"] find _this) + 1};

// Sides are recorded with AntiStack off too: the teamswap guard goes by them.
call compile preprocessFileLineNumbers "Server\Module\AntiStack\clientHasConnectedAtLaunch.sqf";

if (WFBE_C_ANTISTACK_ENABLED == 1) then {
	execVM "Server\Module\AntiStack\updateScoreInternal.sqf";
	execVM "Server\Module\AntiStack\mainLoop.sqf";
	execVM "Server\Module\AntiStack\flushLoop.sqf";
};
