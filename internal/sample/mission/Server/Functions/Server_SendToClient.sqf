// [object, message]: sends a message to the client on which the object is local, and to no other.

// Every client's messages go through this one variable: set and send it in one step.
isNil {
	WFBE_PVF_HandleSpecial = [getPlayerUID (_this select 0), "CLTFNCHandleSpecial", _this select 1];
	(owner (_this select 0)) publicVariableClient "WFBE_PVF_HandleSpecial";
};
