package properties

import (
	"path"
	"strings"

	"github.com/wasp-warfare/waspcheck/spec"
)

func noScriptError(j *judge) observer {
	ran := false
	return func(fact spec.Fact) {
		if !ran && j.byMission() {
			ran = true
			j.exercised()
		}
		f, ok := fact.(spec.ScriptFailed)
		if !ok {
			return
		}
		// What follows a colon is a variable's name, and renaming one makes no new error.
		kind, _, _ := strings.Cut(f.Message, ":")
		script := path.Base(j.events[j.current].Place.File)
		level := spec.LevelEvent
		if f.Lifecycle {
			level = spec.LevelViolation
		}
		j.record(level, j.current, strings.ToLower(script+"/"+kind), say("Script error in %s: %s.", script, f.Message), nil)
	}
}
