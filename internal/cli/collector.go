package cli

import (
	"runtime/debug"
	"slices"
	"strings"
)

// TuneCollector trades some memory for time, as suits a short run, unless the
// environment has settings of its own.
func TuneCollector(env []string) {
	if !slices.ContainsFunc(env, func(pair string) bool {
		return strings.HasPrefix(pair, "GOGC=") || strings.HasPrefix(pair, "GOMEMLIMIT=")
	}) {
		debug.SetGCPercent(170)
		debug.SetMemoryLimit(768 << 20)
	}
}
