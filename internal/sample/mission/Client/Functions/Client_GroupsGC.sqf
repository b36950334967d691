// A client's group sweep. deleteGroup works only where a group is local, so the
// server's sweep cannot remove the groups that this machine made.
while {true} do {
	sleep 60;
	{
		if (!isNil {_x getVariable "wfbe_made_on_client"}) then {_x call WFBE_CO_FNC_ReapGroup};
	} forEach allGroups;
};
