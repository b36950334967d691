// request: sends it to the extension, and returns [succeeded, value, the reply as text].
// A success is "[1]" or "[1,value]". A missing extension answers "", and a broken one anything.
private ["_text", "_reply"];

_text = "A2WaspDatabase" callExtension _this;
_reply = call compile _text;
if (isNil "_reply" || {typeName _reply != "ARRAY"} || {_reply find 1 != 0}) exitWith {[false, 0, _text]};
[true, (_reply + [0]) select 1, _text]
