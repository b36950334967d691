package spec_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

func ExampleParseScenario() {
	s, err := spec.ParseScenario([]byte(`scenario 1
		at 10 join alice west slot=2
		at 30 leave alice`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Actions[1].At, s.Actions[1].Verb, s.Actions[1].Mode, s.End)
	// Output: 30s leave stays 6m30s
}

func ExampleScenario_String() {
	fmt.Print(spec.Scenario{
		Actions: []spec.Action{{At: 1500 * time.Millisecond, Verb: spec.Fill, Side: spec.East, Count: spec.MaxGroups, Mode: spec.FillEmpty}},
		End:     time.Minute,
	})
	// Output:
	// scenario 1
	// at 1.5 fill east 144 with=empty
	// end 60
}

func ExampleLookupRule() {
	rule, _ := spec.LookupRule(spec.LaunchAckBoolean)
	fmt.Println(rule.Statement)
	// Output: After a launch acknowledgement, the client's variable holds a Boolean.
}

// A player's UID depends on their name alone, so it is the same in every run and every release.
func ExampleUIDOf() {
	fmt.Println(spec.UIDOf("alice"))
	// Output: 76561192267157479
}
