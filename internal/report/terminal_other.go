//go:build !windows

package report

import "os"

// enableEscapes reports whether the terminal obeys ANSI sequences.
func enableEscapes(*os.File) bool { return true }
