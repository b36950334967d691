package spec

import "strconv"

// A Verdict is the outcome of checking one rule. Too little evidence never
// reads as a pass.
type Verdict string

// The verdicts.
const (
	Pass          Verdict = "pass"           // the rule was put to the test, and kept
	Fail          Verdict = "fail"           // at least one finding is a violation
	NotExercised  Verdict = "not-exercised"  // the situation never arose
	NotObservable Verdict = "not-observable" // this source cannot show it
	NotApplicable Verdict = "not-applicable" // the revision lacks the part that the rule is about
	Inconclusive  Verdict = "inconclusive"   // a limit or a gap cut the check short
)

// A Level says how much a finding proves.
type Level string

// The levels.
const (
	LevelViolation Level = "violation" // the rule is provably broken
	LevelEvent     Level = "event"     // trouble that the source states outright
	LevelHint      Level = "hint"      // it may be broken, or is if the engine differs from the defaults
)

// A Place is a line of a script or of a log. The zero Place means unknown.
type Place struct {
	File string // with forward slashes; for a script, relative to the mission folder
	Line int    // from 1
}

// String returns "file:line", or as much of it as is known.
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}
