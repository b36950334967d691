// Arrays changed in place and searched: the primes below 50,000.
_composite = [];
for "_i" from 0 to 49999 do {_composite set [_i, _i < 2]};
{
	if (!_x) then {
		for "_multiple" from 2 * _forEachIndex to 49999 step _forEachIndex do {_composite set [_multiple, true]};
	};
} forEach _composite;
diag_log ({!_x} count _composite); //= 5133
