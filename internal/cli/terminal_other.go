//go:build !windows

package cli

import "os"

// enableANSI has nothing to do: these terminals obey ANSI sequences unasked.
func enableANSI(*os.File) bool { return true }
