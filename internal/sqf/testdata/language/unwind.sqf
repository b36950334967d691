// breakTo goes on after the named scope's current statement.
call {
	scopeName "outer";
	_a = 1;
	{
		private "_a";
		while {true} do {call {[1, breakTo "outer"]}};
	} forEach [1, 2];
	diag_log [_a, isNil "_x"]; //= [1,true]
};

// breakOut leaves the named scope, the innermost of that name, and so ends a loop.
call {
	scopeName "s";
	call {scopeName "s"; if (true) then {breakOut "s"}; diag_log "never"};
	for "_i" from 1 to 3 do {scopeName "loop"; diag_log _i; if (_i == 2) then {breakOut "loop"}}; //= 1 //= 2
	if (true) then {scopeName "inner"; breakOut "s"};
	diag_log "never";
};
breakOut "s"; //! Generic error in expression

_thrower = {with uiNamespace do {{throw [_x]} forEach [4]}};
home = "mission";
diag_log [0, try {call _thrower; "never"} catch {[_exception, home]}, try {1} catch {2}]; //= [0,[[4],"mission"],1]
diag_log (try {try _thrower catch {throw "again"}} catch {_exception}); //= "again"

// An error abandons the innermost statement, and nothing more.
_result = call {
	{
		_kept = _x;
		[1, 2, [] select 5]; //! Zero divisor //! Zero divisor
		diag_log _kept; //= 1 //= 2
	} forEach [1, 2];
	1 + [] //! Generic error in expression
};
diag_log isNil "_result"; //= true
while {"x"} do {diag_log "never"}; //! while: Type String, expected Bool

// A syntax error gives empty code, and the script goes on.
diag_log isNil {call compile "diag_log 1; 1 +"}; //! Invalid number in expression //= true
diag_log [call compile "1 + 1", isNil {call compile ""}]; //= [2,true]
diag_log preprocessFile "no\such.sqf"; //! Script no\such.sqf not found //= ""

throw "up"; //! Unhandled exception: up
diag_log "never";
