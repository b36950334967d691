package report

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to obey ANSI sequences, and reports whether it
// will. Consoles older than Windows 10 refuse.
func enableEscapes(f *os.File) bool {
	console := windows.Handle(f.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
