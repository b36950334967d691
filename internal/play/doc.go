// Package play plays scenarios on a mission's own scripts, and turns what the
// simulated engine sees into the facts of package spec.
//
// It relies on WASP's conventions, all named in conventions.go: which globals
// hold the lifecycle functions, and which variables and messages carry the
// state. It never relies on how a script is written.
//
// A [Stage] is a loaded mission, shared by all workers. Each worker has a
// [Player], which boots one world for each set of parameters that it meets and
// rolls it back between scenarios. A run is the state of one scenario.
package play
