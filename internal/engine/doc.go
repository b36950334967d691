// Package engine simulates an Arma 2 OA 1.64 multiplayer session around the SQF
// interpreter. It knows nothing of any one mission.
//
// A [World] holds one dedicated server and any number of clients, each a
// [Machine] with its own variables, handlers and [Thread]s, together with what
// they share: [Group]s, [Object]s and the network. Time is virtual and jumps from
// one queued event to the next. A harness drives the world through its methods,
// steers contested timing through [Hooks] and [Assumptions], and watches it
// through an [Observer]. [World.Snapshot] and [World.Restore] let many runs start
// from one boot.
//
// Every command is modelled (the cmd_*.go files) or a declared stand-in
// (standins.go). Any other stops the run with an [Inconclusive] error.
//
// A World belongs to one goroutine. Worlds may share a compiled library.
package engine
