// Stores what everyone has gained every two minutes, so that a crash of the server loses little.

while {true} do {
	sleep 120;
	isNil {
		{
			if (_x select SESSION_OPEN) then {(_x select SESSION_UID) call WFBE_SE_FNC_CallDatabaseStore};
		} forEach WFBE_SE_SESSIONS;
	};
};
