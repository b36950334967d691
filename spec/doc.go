// Package spec is the vocabulary that every part of waspcheck shares.
//
// A [Scenario] is what the outside world does to a mission. Playing one, on the
// reference model or on the mission's own scripts, yields a [Trace]: a list of
// events, each holding one [Fact] about the lifecycle. A [Rule] is an outcome
// that must hold in every trace, and a [Verdict] says whether it did.
//
// The package imports nothing else of waspcheck. Later releases may add rules,
// verbs, roles and facts, so a switch over any of them needs a default case.
package spec
