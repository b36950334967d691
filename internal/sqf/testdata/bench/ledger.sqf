// Variables named at run time, read with a default.
for "_payment" from 0 to 49999 do {
	_account = format ["ledger_%1_%2", [west, east] select (_payment mod 2), _payment mod 100];
	missionNamespace setVariable [_account, (missionNamespace getVariable [_account, 0]) + 1];
};
diag_log LEDGER_EAST_7; //= 500
