// [body, arguments]: sends a message to the player in that body, and to nobody else.

// Every client's messages go through this one variable: set and send it in one step.
isNil {
	WFBE_PVF_HandleSpecial = [getPlayerUID (_this select 0), "CLTFNCHandleSpecial", _this select 1];
	(owner (_this select 0)) publicVariableClient "WFBE_PVF_HandleSpecial";
};
