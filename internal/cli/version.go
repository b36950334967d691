package cli

import "runtime/debug"

// version is set by the linker in a release build.
var version string

// Version returns the release's version, or else the one that the go command
// derived from the checkout.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
