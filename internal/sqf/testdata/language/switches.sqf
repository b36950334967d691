// Runs with K2, K3, K5 and K6 each at its alternative.
_emptied = nil;
private "_declared";
if (true) then {_emptied = 1; _declared = 1};
diag_log [isNil "_emptied", isNil "_declared"]; //= [true,false]

diag_log (nil + 1); //= any
diag_log (([] select 0) + 1); //! +: Type Nothing, expected Number,String,Array

waitUntil {nil};

cleared = nil;
diag_log [missionNamespace getVariable ["cleared", 1], missionNamespace getVariable ["unset", 1]]; //= [any,1]
