package gate

import (
	"os"
	"runtime/debug"
)

// TuneCollector trades memory for time in this process, unless the user has tuned
// Go's collector. Booted worlds are large and hardly change, so collecting
// often would mostly rescan them. The limit grows with the workers, who have worlds of their own.
func TuneCollector() {
	const shared, perWorker = 300 << 20, 300 << 20
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(shared + perWorker*int64(Options{}.WorkerCount()))
	}
}
