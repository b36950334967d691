// Calls through a global, with an argument array and private locals.
fibonacci = {
	private ["_n"];
	_n = _this select 0;
	if (_n < 2) exitWith {_n};
	([_n - 1] call fibonacci) + ([_n - 2] call fibonacci)
};
diag_log ([24] call fibonacci); //= 46368
