// entity: lets a body or a wreck lie for its timeout, then deletes it.
// Only Server_QueueTrash.sqf starts this.
private ["_entity", "_group", "_timeout"];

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
	if (isNull _entity || {_entity call WFBE_SE_FNC_IsProtected}) exitWith {};
	if (_entity getVariable ["wfbe_airlifted", false]) exitWith {};
	if (vehicle _entity != _entity && alive vehicle _entity) exitWith {};

	["INFORMATION", format ["Server_TrashObject.sqf: Deleting [%1], it has been [%2] seconds.", _entity, _timeout]] call WFBE_CO_FNC_LogContent;

	// deleteVehicle may do nothing to another machine's object, so its owner is asked too.
	if (!local _entity) then {[_entity, ["delete", _entity]] call WFBE_SE_FNC_SendToClient};
	deleteVehicle _entity;
};
sleep 1; // a deletion takes a moment to show

// If it is still there, for whatever reason, clear the mark so that the sweep starts over.
if (!isNull _entity) exitWith {_entity setVariable ["wfbe_trashed", objNull]};
_group call WFBE_CO_FNC_ReapGroup;
