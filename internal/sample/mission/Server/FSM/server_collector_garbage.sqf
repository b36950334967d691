// The corpse sweep: finds the dead that the kill hook never heard of, or that were handed back.

while {true} do {
	sleep 5;
	{_x call WFBE_SE_FNC_QueueTrash} forEach allDead;
};
