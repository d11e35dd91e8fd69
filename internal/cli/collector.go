package cli

import (
	"runtime/debug"
	"slices"
	"strings"
)

// ballastSize keeps the collector idle until about 55 MiB are in use.
const ballastSize = 40 << 20

// TuneCollector trades some memory for time, as suits a short run, unless the
// environment has settings of its own. The caller keeps the ballast alive: the
// collector counts it, but nothing touches it, so it takes no real memory.
func TuneCollector(env []string) (ballast []byte) {
	if slices.ContainsFunc(env, func(pair string) bool {
		return strings.HasPrefix(pair, "GOGC=") || strings.HasPrefix(pair, "GOMEMLIMIT=")
	}) {
		return nil
	}
	debug.SetGCPercent(140)
	debug.SetMemoryLimit(768<<20 + ballastSize)
	return make([]byte, ballastSize)
}
