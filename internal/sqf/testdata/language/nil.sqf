// A command given nil does nothing and gives nil.
diag_log [nil + 1, count nil, !nil, str nil, [1] select nil, call nil, {true} count nil, nil && {true}]; //= [any,any,any,any,any,any,any,any]
diag_log [true && nil, true && {nil}, false && {nil}, switch (nil) do {default {1}}]; //= [any,any,false,any]
if (nil) then {diag_log "never"} else {diag_log "never"};
if !(nil) exitWith {diag_log "never"};
while {nil} do {diag_log "never"};
while {true} do nil;
for "_i" from 0 to nil do {diag_log "never"};
{diag_log "never"} forEach nil;
with nil do {diag_log "never"};
deleteVehicle nil;

// Scheduled code is told of an undefined variable, and goes on.
diag_log [Missing, _Missing]; //! Undefined variable in expression: missing //! Undefined variable in expression: _missing //= [any,any]
diag_log (_list select 0); //! Undefined variable in expression: _list //= any
onEachFrame {diag_log [missing, _missing]}; //= [any,any]
_probe = {missing};
diag_log [isNil {missing}, isNil _probe, isNil {1}, isNil {_v = 1}, isNil "missing"]; //= [true,true,false,true,true]
nil call {diag_log isNil "_this"}; //= true
