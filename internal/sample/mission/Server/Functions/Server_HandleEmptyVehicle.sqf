// vehicle: the worker that deletes an abandoned vehicle once nobody has used it for its timeout.
private ["_vehicle", "_timeout", "_unused"];

_vehicle = _this;
_timeout = WFBE_C_UNITS_EMPTY_TIMEOUT;
if (typeOf _vehicle in WFBE_C_SERVICE_VEHICLES) then {_timeout = 2 * _timeout};
if (typeOf _vehicle in WFBE_C_SUPPLY_TRUCKS) then {_timeout = 24 * 3600};

_unused = 0;
while {alive _vehicle} do { // a wreck is left to its trash thread
	sleep 20;

	// Look and delete in one step, or somebody could get in between the two.
	isNil {
		if (!alive _vehicle) exitWith {};
		_unused = _unused + 20;
		if ({alive _x} count crew _vehicle > 0) then {_unused = 0};
		if (_unused > _timeout) then {deleteVehicle _vehicle};
	};
};
isNil {emptyQueu = emptyQueu - [_vehicle]};
