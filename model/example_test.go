package model_test

import (
	"fmt"
	"log"

	"github.com/wasp-warfare/waspcheck/model"
	"github.com/wasp-warfare/waspcheck/properties"
	"github.com/wasp-warfare/waspcheck/spec"
)

// Switch on one defect, and see which rule it breaks and where.
func ExampleRun() {
	scenario, err := spec.ParseScenario([]byte(`scenario 1
		at 1 group patrol east units=1
		at 2 kill patrol.1`))
	if err != nil {
		log.Fatal(err)
	}
	outcome := model.Run(scenario, model.DoubleTrash)
	for _, result := range properties.Check(outcome.Trace) {
		for _, finding := range result.Findings {
			fmt.Printf("%s\n%s\n%s\n", finding.Rule, finding.Place, finding.Message)
		}
	}
	// Output:
	// no-double-trash
	// Server/FSM/server_collector_garbage.sqf:20
	// 2 trash threads are pending for the body of patrol.1, started by the kill hook, then the corpse sweep.
}
