// Keeps the server's answer to the launch signal. A handler's _this is [name, value].

"WFBE_P_HAS_CONNECTED_AT_LAUNCH_ACK" addPublicVariableEventHandler {
	WFBE_P_HAS_CONNECTED_AT_LAUNCH_ACK = _this select 1;
};
