// Package golden holds the scenarios that every mission is played through first.
//
// Between them they cover the mission's validation checklist and raise the
// situation of every rule. The package's tests play each on both profiles of
// the reference model, and compare the server's log and the findings with the
// files in testdata. To rewrite those files:
//
//	go test ./golden -update
package golden

import (
	"embed"
	"fmt"
	"path"
	"strings"

	"github.com/wasp-warfare/waspcheck/spec"
)

//go:embed scenarios/*.scenario
var files embed.FS

// Named is a golden scenario and the name of its file, without the extension.
type Named struct {
	Name     string
	Scenario spec.Scenario
}

// Scenarios returns the golden scenarios in order of name. The caller may change them.
func Scenarios() []Named {
	all, err := load()
	if err != nil {
		panic("golden: " + err.Error()) // the files are built in, and the tests read every one
	}
	return all
}

func load() ([]Named, error) {
	entries, err := files.ReadDir("scenarios")
	if err != nil {
		return nil, err
	}
	all := make([]Named, len(entries))
	for i, entry := range entries {
		text, err := files.ReadFile(path.Join("scenarios", entry.Name()))
		if err != nil {
			return nil, err
		}
		all[i].Name = strings.TrimSuffix(entry.Name(), ".scenario")
		if all[i].Scenario, err = spec.ParseScenario(text); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
	}
	return all, nil
}
