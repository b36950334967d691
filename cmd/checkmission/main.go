// Checkmission runs a WASP Warfare mission on a simulated Arma 2 engine.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/wasp-warfare/waspcheck/internal/cli"
)

func main() {
	root := &cobra.Command{Use: "checkmission"}
	root.AddCommand(newBootCommand(), newEvalCommand())
	os.Exit(cli.Run(root))
}
