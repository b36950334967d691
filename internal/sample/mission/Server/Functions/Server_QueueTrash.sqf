// entity: gives a dead entity its one trash thread.
// The kill hook and the sweep both come here, so they share one mark.

// Test, mark and spawn in one step, or both could pass the test.
isNil {
	if (isNull _this || {(_this getVariable ["wfbe_trashed", objNull]) == _this}) exitWith {};
	if (_this call WFBE_SE_FNC_IsProtected) exitWith {};

	// The mark is the entity itself, because a respawned body inherits its corpse's variables.
	_this setVariable ["wfbe_trashed", _this];
	_this spawn TrashObject;
};
