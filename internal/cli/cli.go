// Package cli holds what checkrpt and checkmission share: how they start and
// end, their version, their report flags and their "rules" command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/wasp-warfare/waspcheck/internal/report"
)

// Run runs a command and returns the code to exit with. An error is printed and
// gives report.ExitUsage, unless it came from Exit. The first Ctrl-C cancels
// the command's context, and a second ends the process.
func Run(root *cobra.Command) int {
	cobra.MousetrapHelpText = "" // else Windows refuses a file that is dropped on the program
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = Version()
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun \"%s --help\" for usage", err, cmd.CommandPath())
	})

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	err := root.ExecuteContext(ctx)
	var code exitError
	switch {
	case err == nil:
		return report.ExitOK
	case errors.As(err, &code):
		return int(code)
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		complain(root, "interrupted")
		return report.ExitNoVerdict
	}
	complain(root, err.Error())
	return report.ExitUsage
}

func complain(cmd *cobra.Command, text string) {
	_ = report.WriteError(cmd.ErrOrStderr(), cmd.Root().Name(), text) // there is nowhere left to report it
}

// Exit returns an error that makes Run return code and print nothing. For 0 it
// returns nil.
func Exit(code int) error {
	if code == report.ExitOK {
		return nil
	}
	return exitError(code)
}

type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit code %d", int(e)) }
