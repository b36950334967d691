// entity: lets a body or a wreck lie for its timeout, then deletes it.
// Only Server_QueueTrash.sqf starts this.
private ["_entity", "_group", "_timeout", "_seat", "_held"];

_entity = _this;
_group = group _entity; // a corpse soon forgets its group

_entity removeAllEventHandlers "Killed";
if (_entity isKindOf "Man") then {
	_timeout = WFBE_C_UNITS_BODIES_TIMEOUT;
} else {
	_entity removeAllEventHandlers "Hit";
	_timeout = WFBE_C_UNITS_CLEAN_TIMEOUT;
};
sleep _timeout;

isNil {
	if (isNull _entity) exitWith {};

	_seat = vehicle _entity;
	_held = (_seat != _entity && alive _seat) || (_entity getVariable ["wfbe_airlifted", false]);
	if (_held || (_entity call WFBE_SE_FNC_IsProtected)) exitWith {
		// Giving up clears the mark, so that the sweep starts over with this entity.
		_entity setVariable ["wfbe_trashed", false];
	};

	["INFORMATION", format ["Server_TrashObject.sqf: Deleting [%1], it has been [%2] seconds.", _entity, _timeout]] call WFBE_CO_FNC_LogContent;
	deleteVehicle _entity;
};
_group call WFBE_CO_FNC_ReapGroup;
