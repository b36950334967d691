package golden_test

import (
	"fmt"

	"github.com/wasp-warfare/waspcheck/golden"
	"github.com/wasp-warfare/waspcheck/model"
	"github.com/wasp-warfare/waspcheck/properties"
)

// A golden scenario can be played on the model, and judged like any other.
func ExampleScenarios() {
	for _, g := range golden.Scenarios() {
		if g.Name != "headline-no-double-trash" {
			continue
		}
		for _, result := range properties.Check(model.Run(g.Scenario, model.DoubleTrash).Trace) {
			if len(result.Findings) > 0 {
				fmt.Println(result.Rule, result.Verdict)
			}
		}
	}
	// Output: no-double-trash fail
}
