// Checkmission gates patches to a WASP Warfare mission. It runs the mission's own
// scripts on a simulated Arma 2 engine, explores timings, and reports the rules
// that they break.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/wasp-warfare/waspcheck/internal/cli"
)

func main() {
	tuneCollector()
	os.Exit(cli.Run(newRootCommand()))
}

// tuneCollector trades memory for time, unless the user has tuned it: booted
// worlds are large and never change, so collecting often would mostly rescan them.
func tuneCollector() {
	const base, perCore = 300 << 20, 300 << 20
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(base + perCore*int64(runtime.GOMAXPROCS(0)))
	}
}

func newRootCommand() *cobra.Command {
	root := newGateCommand()
	root.AddCommand(newReplayCommand(), newMutateCommand(), newBootCommand(), newEvalCommand(), cli.RulesCommand())
	return root
}
