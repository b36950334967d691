// Checkrpt checks the logs of a WASP Warfare server against the lifecycle rules.
//
// See docs/logs.md, or run it with --help.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/inconshreveable/mousetrap"

	"github.com/wasp-warfare/waspcheck/internal/cli"
)

// The garbage collector rests until the heap has grown ninefold, which for most
// logs is never, or until the process nears the 64 MiB that it promises. The
// report's own limits keep live data below that.
const (
	gcPercent   = 800
	memoryLimit = 48 << 20
)

func main() {
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(memoryLimit)
	code := cli.Run(rootCommand())
	if mousetrap.StartedByExplorer() {
		holdWindow(os.Stdin, os.Stderr)
	}
	os.Exit(code)
}

// holdWindow keeps open the console that Windows made for a dropped file, which
// would close before the report could be read.
func holdWindow(in io.Reader, out io.Writer) {
	fmt.Fprint(out, "\nPress Enter to close this window.")
	_, _ = bufio.NewReader(in).ReadString('\n') // whatever ends the wait will do
}
