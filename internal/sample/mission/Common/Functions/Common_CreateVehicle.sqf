// [class, position]: returns a new vehicle, whose destruction the server will hear of.
private ["_vehicle"];

_vehicle = createVehicle [_this select 0, _this select 1, [], 0, "NONE"];
_vehicle addEventHandler ["Killed", {_this call WFBE_CO_FNC_OnUnitKilled}];
_vehicle addEventHandler ["Hit", {(_this select 0) setVariable ["wfbe_lasthitby", _this select 1]}];
_vehicle
