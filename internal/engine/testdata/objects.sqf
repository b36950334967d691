_car = "Car" createVehicle [10, 20, 0];
_man = (createGroup west) createUnit ["Rifleman", [13, 24, 0], [], 0, "NONE"];
[[typeOf _car, _car isKindOf "LandVehicle", _car isKindOf "Tank", _man isKindOf "man"], ["Car", true, false, true]] call is;
[["rifleman" isKindOf "Man", "Truck" isKindOf "Car", "Truck" isKindOf "Air"], [true, true, false]] call is;
[[_car distance _man, _car distance objNull, side _car], [5, 1e10, civilian]] call is;
[[[10, 20] nearEntities ["Man", 5], [10, 20] nearEntities ["Man", 4]], [[_man], []]] call is;
[nearestObjects [[14, 25], [], 50], [_man, _car]] call is;

_man moveInDriver _car;
[[crew _car, driver _car, vehicle _man, _man in _car, side _car, getPos _man], [[_man], _man, _car, true, west, [10, 20, 0]]] call is;
_man action ["Eject", _car];
[[crew _car, vehicle _man], [[], _man]] call is;

_crate = "Thing" createVehicle [0, 0, 0];
_crate attachTo [_car];
_car setPos [50, 50, 0];
detach _crate;
_car setPos [0, 0, 0];
[getPos _crate, [50, 50, 0]] call is;

// Killed handlers run at once, as code or as text, unless removed.
heard = [];
_man addEventHandler ["Killed", {heard = heard + [_this]}];
_gone = _man addEventHandler ["killed", {heard = heard + ["removed"]}];
_man addEventHandler ["KILLED", "heard = heard + ['text']"];
_man removeEventHandler ["Killed", _gone];
_man moveInCargo _car;
_car setDamage 1;
[heard, [[_man, _man], "text"]] call is;
[[alive _man, crew _car, allUnits, vehicles], [false, [_man], [], [_car]]] call is;

// A deleted object is null from the next frame on, and a unit leaves its group at once.
_group = group _man;
deleteVehicle _man;
[[isNull _man, units _group, crew _car], [false, [], []]] call is;
sleep 0.01;
[[isNull _man, typeOf _man, getPos _man, [_man, _car] - [objNull]], [true, "", [0, 0, 0], [_car]]] call is;
