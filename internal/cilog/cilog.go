// Package cilog knows which text a CI runner takes for a command when it reads a job's log.
package cilog

import "strings"

// OpensCommand reports whether a "[" after before would start a command, as in
// ##[error], ##vso[…], ##teamcity[…] and @@continua[…]. Runners find these
// anywhere in a line. Any name counts, since each system has its own.
func OpensCommand(before string) bool {
	before = strings.TrimRightFunc(before, func(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' })
	return strings.HasSuffix(before, "##") || strings.HasSuffix(before, "@@")
}

// IsCommandLine reports whether line is a workflow command, which it is even when indented.
func IsCommandLine(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "::") }

// HasCommand reports whether line holds a command of either kind.
func HasCommand(line string) bool {
	for i, r := range line {
		if r == '[' && OpensCommand(line[:i]) {
			return true
		}
	}
	return IsCommandLine(line)
}
