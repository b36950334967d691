package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wasp-warfare/waspcheck/internal/sqf"
)

// Switch is a contested engine behaviour that is fixed for a whole run.
type Switch struct {
	Key    string // "K16"
	Name   string // "remote-delete"
	About  string
	Values []string // the first is the default
}

type switchID uint8

const (
	nilLocal switchID = iota
	nilOperand
	scriptError
	waitOnNil
	nilDefault
	serverToSelf
	idAsTarget
	groupNull
	corpseLeaves
	deletedLeaves
	remoteDelete
	crewedDelete
	switchCount
)

var switches = [switchCount]Switch{
	nilLocal:      {"K2", "nil-local", "a local that is assigned nil and is not private", []string{"remains", "removed"}},
	nilOperand:    {"K3", "nothing-operand", "a command is given the result of one that returns nothing", []string{"silent", "error"}},
	scriptError:   {"K4", "script-error", "what follows a type or index error", []string{"next-statement", "leave-function", "end-thread"}},
	waitOnNil:     {"K5", "wait-on-nil", "a waitUntil whose condition is nil", []string{"waits", "ends"}},
	nilDefault:    {"K6", "nil-default", "getVariable with a default, on a namespace variable set to nil", []string{"default", "nil"}},
	serverToSelf:  {"K8", "server-to-self", "the server sends a public variable to itself", []string{"fires", "silent"}},
	idAsTarget:    {"K10", "id-as-target", "publicVariableClient is given the _id of a connect handler", []string{"dropped", "delivered"}},
	groupNull:     {"K13", "group-null", "when a deleted group becomes null", []string{"at-once", "next-frame"}},
	corpseLeaves:  {"K14", "corpse-leaves", "when a corpse leaves its group", []string{"soon", "at-once", "when-deleted"}},
	deletedLeaves: {"K15", "deleted-leaves", "when a deleted unit leaves its group", []string{"at-once", "next-frame"}},
	remoteDelete:  {"K16", "remote-delete", "deleteVehicle on another machine's object", []string{"works", "ignored"}},
	crewedDelete:  {"K17", "crewed-delete", "deleteVehicle on a hull with crew", []string{"works", "ignored"}},
}

// Switches lists every switch. The caller must not modify it.
func Switches() []Switch { return switches[:] }

// Assumptions gives each switch a value. The zero value holds the defaults.
type Assumptions struct{ values [switchCount]uint8 }

// ParseAssumptions reads settings of the form NAME=VALUE.
func ParseAssumptions(settings []string) (Assumptions, error) {
	var a Assumptions
	for _, s := range settings {
		name, value, ok := strings.Cut(s, "=")
		if !ok {
			return a, fmt.Errorf("assumption %q: want SWITCH=VALUE, such as K16=ignored", s)
		}
		var err error
		if a, err = a.With(name, value); err != nil {
			return a, err
		}
	}
	return a, nil
}

// With returns a with one switch changed. The name is a Key or a Name.
func (a Assumptions) With(name, value string) (Assumptions, error) {
	var known []string
	for id, s := range switches {
		if !strings.EqualFold(name, s.Key) && !strings.EqualFold(name, s.Name) {
			known = append(known, s.Key+" ("+s.Name+")")
			continue
		}
		i := slices.Index(s.Values, strings.ToLower(value))
		if i < 0 {
			return a, fmt.Errorf("switch %s has no value %q; it takes %s", name, value, strings.Join(s.Values, ", "))
		}
		a.values[id] = uint8(i)
		return a, nil
	}
	return a, fmt.Errorf("unknown switch %q; the switches are %s", name, strings.Join(known, ", "))
}

// Settings lists the switches that differ from their defaults, as KEY=VALUE.
func (a Assumptions) Settings() []string {
	var out []string
	for id, v := range a.values {
		if v != 0 {
			out = append(out, switches[id].Key+"="+switches[id].Values[v])
		}
	}
	return out
}

func (a Assumptions) String() string { return strings.Join(a.Settings(), " ") }

// Assume sets the switches, until Restore.
func (w *World) Assume(a Assumptions) {
	w.assume = a
	w.vm.Switches = sqf.Switches{
		NilRemovesLocal:    a.values[nilLocal] != 0,
		NothingIsTypeError: a.values[nilOperand] != 0,
		OnError:            [...]sqf.ErrorPolicy{sqf.NextStatement, sqf.LeaveFunction, sqf.EndThread}[a.values[scriptError]],
		NilEndsWait:        a.values[waitOnNil] != 0,
		NilHidesDefault:    a.values[nilDefault] != 0,
	}
}

// Consulted returns the keys of the switches whose situation arose since Restore.
func (w *World) Consulted() []string {
	var keys []string
	for id, s := range switches {
		if w.consulted&(1<<id) != 0 {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

// consult returns the index of a switch's value, and notes that it mattered.
func (w *World) consult(id switchID) uint8 {
	w.consulted |= 1 << id
	return w.assume.values[id]
}

// consultKey notes that one of the interpreter's switches mattered.
func (w *World) consultKey(key string) {
	for id := range switchCount {
		if switches[id].Key == key {
			w.consult(id)
		}
	}
}

// departs reports whether a switch is off its default, and notes that it mattered.
func (w *World) departs(id switchID) bool { return w.consult(id) != 0 }
