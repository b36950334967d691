// [class, group, position]: returns a new soldier, whose death the server will hear of.
private ["_unit"];

_unit = (_this select 1) createUnit [_this select 0, _this select 2, [], 0, "FORM"];
_unit addEventHandler ["Killed", {_this call WFBE_CO_FNC_OnUnitKilled}];
_unit
