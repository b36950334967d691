// Checkmission gates patches to a WASP Warfare mission. It runs the mission's own
// scripts on a simulated Arma 2 engine, explores timings, and reports the rules
// that they break.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/wasp-warfare/waspcheck/internal/cli"
	"github.com/wasp-warfare/waspcheck/internal/gate"
)

func main() {
	gate.TuneCollector()
	os.Exit(cli.Run(newRootCommand()))
}

func newRootCommand() *cobra.Command {
	root := newGateCommand()
	root.AddCommand(newReplayCommand(), newMutateCommand(), newBootCommand(), newEvalCommand(), cli.RulesCommand())
	return root
}

// arguments checks how many there are. Too many are mostly one path with a space in it.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("give %s\nRun \"%s --help\" for usage", wanted, cmd.CommandPath())
		case len(args) > most:
			return fmt.Errorf("give %s, not %d words; put a path with spaces in double quotes", wanted, len(args))
		}
		return nil
	}
}
