// [victim, killer]: the Killed handler, which runs only where the victim is local.

if (isServer) then {
	_this spawn SRVFNCRequestOnUnitKilled;
} else {
	["RequestOnUnitKilled", _this] call WFBE_CO_FNC_SendToServer;
};
