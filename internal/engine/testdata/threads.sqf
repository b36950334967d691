// spawn queues, and threads start in order.
order = [];
_first = 1 spawn {order = order + [_this]; sleep 2};
2 spawn {order = order + [_this]};
[[order, scriptDone _first], [[], false]] call is;
waitUntil {scriptDone _first};
[[order, time], [[1, 2], 2]] call is;

// A terminated thread does not wake.
_victim = [] spawn {sleep 1; order = "woke"};
sleep 0.5;
terminate _victim;
sleep 1;
[[order, scriptDone _victim], [[1, 2], true]] call is;

// waitUntil notices variables, array contents, the world and the clock.
_thing = "Car" createVehicle [0, 0, 0];
pile = [];
_start = time;
_thing spawn {
	sleep 10; _this setVariable ["ready", true];
	sleep 10; pile set [0, 1];
	sleep 10; _this setDamage 1;
	sleep 10; deleteVehicle _this;
};
waitUntil {_thing getVariable ["ready", false]};
[time - _start, 10] call is;
waitUntil {count pile > 0};
[time - _start, 20] call is;
waitUntil {!alive _thing};
[time - _start, 30] call is;
waitUntil {isNull _thing};
[round (time - _start), 40] call is;
waitUntil {time > 100};
[time < 100.3, true] call is;
