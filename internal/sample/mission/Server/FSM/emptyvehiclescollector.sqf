// Gives one worker to each vehicle that a script has added to WF_Logic's emptyVehicles.

emptyQueu = []; // the vehicles that have a worker

while {true} do {
	waitUntil {count (WF_Logic getVariable "emptyVehicles") > 0};

	// Read and clear the list in one step, or a vehicle added in between would be lost.
	isNil {
		{
			if !(_x in emptyQueu) then {
				emptyQueu = emptyQueu + [_x];
				_x spawn WFBE_SE_FNC_HandleEmptyVehicle;
			};
		} forEach (WF_Logic getVariable "emptyVehicles");
		WF_Logic setVariable ["emptyVehicles", [], true];
	};
};
