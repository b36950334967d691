// Runs with K4 set to leave the function.
diag_log [call { //= [any]
	if (true) then {[] select 1}; //! Zero divisor
	diag_log "never";
}];
diag_log "after"; //= "after"
