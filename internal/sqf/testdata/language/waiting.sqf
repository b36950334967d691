ready = false;
[] spawn {sleep 1; ready = true};
diag_log [1, call {waitUntil {ready}; 2}]; //= [1,2]

// The condition may be held in a variable, may sleep, and may count.
_tests = 0;
_third = {sleep 1; _tests = _tests + 1; _tests == 3};
waitUntil _third;
waitUntil {_tests = _tests + 1; _tests == 6};
diag_log _tests; //= 6

// A nil condition keeps waiting.
[] spawn {sleep 1; late = true};
waitUntil {missionNamespace getVariable "late"};
diag_log late; //= true
waitUntil {1}; //! waituntil: Type Number, expected Bool

// Unscheduled code cannot stop, and the code of isNil is unscheduled.
onEachFrame {waitUntil {true}; sleep 1; diag_log "after"}; //! Suspending not allowed in this context //= "after"
isNil {waitUntil {false}}; //! Suspending not allowed in this context
sleep 1;
