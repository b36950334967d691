// Arithmetic and branches: the lengths of Collatz sequences.
_total = 0;
for "_start" from 1 to 3000 do {
	_n = _start;
	while {_n > 1} do {
		if (_n mod 2 == 0) then {_n = _n / 2} else {_n = 3 * _n + 1};
		_total = _total + 1;
	};
};
diag_log _total; //= 215063
