// Each structure is tried with its code written out, and held in a variable.
_yes = {"yes"};
_no = {"no"};
diag_log [if (true) then {1}, if (false) then {1}, if !(true) then {1} else {2}, if (true) then [{3}, {4}]]; //= [1,<null>,2,3]
diag_log [if (true) then _yes, if (false) then _yes, if (false) then _yes else _no]; //= ["yes",<null>,"no"]
diag_log [call {}, call {1;}, call {_v = 1}, call {1, 2}]; //= [<null>,1,<null>,2]
if (1) then {}; //! if: Type Number, expected Bool
if (true) do {}; //! do: Type if, expected while,for,switch,with

// && and || skip their right side only if it is code.
_noisy = {diag_log "ran"; true}; //= "ran" //= "ran"
diag_log [false && {call _noisy}, true || {call _noisy}, false && _noisy, true and {false}, false or {true}]; //= [false,true,false,false,true]
diag_log [false && call _noisy, true && _noisy]; //= [false,true]
diag_log (true && {1}); //! &&: Type Number, expected Bool

// exitWith leaves the block that holds the if, and ends a loop.
diag_log call {if (true) exitWith {"early"}; "late"}; //= "early"
diag_log call {if (true) then {_v = 1; if (true) exitWith {"early"}; diag_log "never"}; "late"}; //= "late"
diag_log call {[1, 2, if (true) exitWith _yes]; "late"}; //= "yes"
diag_log call {if (false) exitWith _yes; "late"}; //= "late"
diag_log call {if (true) exitWith {if (true) exitWith {1}; 2}; 3}; //= 1
_body = {if (_x == 2) exitWith {"two"}; _x};
diag_log [{if (_x == 2) exitWith {"two"}; _x} forEach [1, 2, 3], _body forEach [1, 2, 3], _body forEach [1, 3]]; //= ["two","two",3]
diag_log ({if (_x == 2) exitWith {7}; true} count [1, 2, 3]); //= 7
_n = 0;
while {true} do {_n = _n + 1; if (_n == 3) exitWith {}};
_test = {_n < 9};
_body = {_n = _n + 2};
diag_log [_n, while _test do _body, _n]; //= [3,<null>,9]

// forEach walks the live array.
_list = [1];
{if (_x < 3) then {_list set [count _list, _x + 1]}} forEach _list;
diag_log _list; //= [1,2,3]

_seen = [];
_note = {_seen = _seen + [_i]};
for "_i" from 1 to 3 do _note;
for "_i" from 1 to 0 do _note;
for "_i" from 10 to 9 step -0.5 do {call _note};
for ("_" + "i") from 20 to 23 do {call _note; _i = _i + 1};
for [{_i = 30}, {_i < 32}, {_i = _i + 1}] do _note;
for [{_i = 40}, {true}, {_i = _i + 1}] do {call _note; if (_i == 41) exitWith {}};
diag_log [_seen, isNil "_i"]; //= [[1,2,3,10,9.5,9,20,22,30,31,40,41],true]
for "_i" from 1 to "3" do {}; //! for: Type String, expected Number

// Only unscheduled loops are cut short.
_count = {_n = 0; while {_n < 10005} do {_n = _n + 1}; _n};
diag_log [call _count, onEachFrame _count]; //= [10005,10000]

_plain = {switch (_this) do {default {"other"}; case 1; case 2: {"small"}; case "a": {"letter"}; case 3}};
_mixed = {switch (_this) do {_letter = {"letter"}; default {"other"}; case 1; case 2: {"small"}; case "a": _letter; case 3}};
{diag_log [_x call _plain, _x call _mixed]} forEach [1, 2, "a", "A", 3]; //= ["small","small"] //= ["small","small"] //= ["letter","letter"] //= ["other","other"] //= ["other","other"]
_cases = {case 1: {"one"}; case 1: {"again"}};
diag_log [switch (5) do {case 1: {}}, switch (5) do _cases, switch (1) do _cases]; //= [true,true,"one"]
diag_log call {switch (true) do {case (1 < 2): {if (true) exitWith {}; diag_log "never"}}; "after"}; //= "after"
case 1: {}; //! Generic error in expression
