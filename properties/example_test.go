package properties_test

import (
	"fmt"
	"time"

	"github.com/wasp-warfare/waspcheck/properties"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A trace can come from anywhere. This one, written out, has the sweep delete a flagged group.
func ExampleCheck() {
	trace := spec.Trace{Shows: spec.AllAspects, End: time.Minute, Events: []spec.Event{
		{Fact: spec.GroupCreated{Group: 1, Side: spec.West, Name: "command"}},
		{Fact: spec.GroupFlagged{Group: 1, Persistent: true}},
		{
			At: time.Minute, By: spec.Thread{ID: 1, Role: spec.RoleGroupSweep},
			Place: spec.Place{File: "sweep.sqf", Line: 12}, Fact: spec.GroupDeleted{Group: 1},
		},
	}}
	for _, result := range properties.Check(trace) {
		for _, f := range result.Findings {
			fmt.Printf("%s at %s: %s\n", f.Rule, f.Place, f.Message)
		}
	}
	// Output:
	// persistent-never-reaped at sweep.sqf:12: Group command is flagged persistent, but the group sweep deleted it.
}
