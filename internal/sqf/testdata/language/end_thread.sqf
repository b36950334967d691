// Runs with K4 set to end the thread.
call {[] select 1}; //! Zero divisor
diag_log "never";
