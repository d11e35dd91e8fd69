package memo

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first used. That keeps a large one out of the start of every run.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
