package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wasp-warfare/waspcheck/internal/cli"
	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/mission"
)

func newEvalCommand() *cobra.Command {
	var (
		seconds float64
		assume  []string
	)
	cmd := &cobra.Command{
		Use:   "eval FILE.sqf",
		Short: "Run one script on an empty server and print its RPT lines",
		Long: `Run one script, scheduled, on an empty simulated server, and print its RPT lines.
Files that it includes or launches are read from its folder. The run lasts until
the script and everything it launched have ended, or until --seconds.

The exit code is 0 once the script has ended, whatever it logged, and 3 if it
never ends, passes a limit or uses a command that is not simulated.`,
		Example: "  checkmission eval try.sqf",
		Args:    cli.Arguments(1, 1, "one script FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			limit, err := simulatedTime(seconds)
			if err != nil {
				return err
			}
			assumptions, err := engine.ParseAssumptions(assume)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			err = mission.Eval(args[0], assumptions, limit, printRPT(out))
			if err := out.Flush(); err != nil {
				return fmt.Errorf("write the log: %w", err)
			}
			return noVerdict(cmd, err)
		},
	}
	cmd.Flags().Float64Var(&seconds, "seconds", 24*60*60, "give up after `N` simulated seconds")
	registerAssume(cmd, &assume)
	return cmd
}
