package sqf

import "fmt"

// A request is what a command asks of its thread, beyond giving a value. It is
// carried out when the command returns.
type request struct {
	kind    requestKind
	message string
	code    *Code
	locals  []Local
}

type requestKind uint8

const (
	requestNothing requestKind = iota
	requestError
	requestSuspend
	requestCall
)

// Errorf makes the command in progress fail with a script error. Like the other
// methods for commands, it returns the value that the command should return.
func (t *Thread) Errorf(format string, args ...any) Value {
	t.request.kind, t.request.message = requestError, fmt.Sprintf(format, args...)
	return Nil
}

// TypeError makes the command fail because a part of an operand has the wrong
// type. If that part is nil the command gives nil in silence, as in the game.
func (t *Thread) TypeError(got Value, want Types) Value {
	if t.isSilent(got) {
		return Nil
	}
	return t.Errorf("Type %v, expected %v", got.Kind(), want)
}

// Suspend stops the thread once the command has returned. In unscheduled code
// it is a script error.
func (t *Thread) Suspend() Value {
	if !t.Scheduled() {
		return t.Errorf(msgSuspend)
	}
	t.request.kind = requestSuspend
	return Nothing
}

// Call has the thread call code once the command has returned. The value of the
// call becomes that of the command.
func (t *Thread) Call(code *Code, locals ...Local) Value {
	t.request.kind, t.request.code = requestCall, code
	t.request.locals = append(t.request.locals[:0], locals...)
	return Nil
}

// Abort ends the run with an *AbortError that wraps err.
func (t *Thread) Abort(err error) Value {
	t.vm.abort(err)
	return Nil
}

// Unmodelled ends the run because the simulation cannot do what was asked.
func (t *Thread) Unmodelled(what string) Value { return t.Abort(&UnmodelledError{what}) }

// serve carries out the request of the command whose value is on the stack.
func (t *Thread) serve() {
	r := &t.request
	kind := r.kind
	r.kind = requestNothing
	switch kind {
	case requestError:
		t.fail(r.message)
	case requestSuspend:
		t.status = Suspended
	case requestCall:
		if t.sp--; !t.call(r.code) {
			return
		}
		for _, local := range r.locals {
			if sym, ok := t.vm.symbol(local.Name); ok {
				t.bind(sym, local.Value)
			}
		}
	case requestNothing:
	}
}
