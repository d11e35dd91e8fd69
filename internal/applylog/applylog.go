// Package applylog finds IBM's KMS errors in the log of a failed apply.
//
// A log may hold secrets. Nothing of it leaves this package but the address of
// an IBM resource that failed, without its instance keys.
package applylog

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

// maxLine is how much of a line is looked at in one piece.
const maxLine = 1 << 20

const zipStart, gzipStart = "PK\x03\x04", "\x1f\x8b"

// Log is what a log says.
type Log struct {
	// Failures has one entry for each IBM resource that failed, and one for each
	// set of known errors that names no resource.
	Failures []Failure
	// OtherErrors counts the errors that are in no Failure.
	OtherErrors int
	// Empty is set if the log has no text at all.
	Empty bool
}

// Failure is a resource and the known errors that it gave.
type Failure struct {
	Resource
	Errors []*catalog.CloudError
}

// Read reads a log to its end, however long it is: Terraform dies in mid-apply
// if the pipe that it writes to is closed.
func Read(r io.Reader, known []catalog.CloudError) (Log, error) {
	// PowerShell's > writes UTF-16.
	lines := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxLine)
	if start, _ := lines.Peek(len(zipStart)); string(start) == zipStart || strings.HasPrefix(string(start), gzipStart) {
		return Log{}, errors.New("it is an archive or a saved plan, not text: give what Terraform printed")
	}
	s := &splitter{log: Log{Empty: true}, matcher: newMatcher(known)}
	for {
		line, _, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			return s.finish(), nil
		}
		if err != nil {
			return Log{}, err
		}
		// UTF-16 that has no BOM, as when >> appends to a log, reads as its letters between NULs.
		text := strings.ReplaceAll(string(line), "\x00", "")
		// Progress lines and old terminals end a line with CR alone.
		for part := range strings.SplitSeq(text, "\r") {
			s.add(part)
		}
	}
}

// add merges the failures of a block's instances.
func (l *Log) add(f Failure) {
	if f.Address == "" && f.Errors == nil {
		l.OtherErrors++
		return
	}
	i := slices.IndexFunc(l.Failures, func(other Failure) bool {
		return other.Resource == f.Resource && (f.Address != "" || slices.Equal(other.Errors, f.Errors))
	})
	if i < 0 {
		l.Failures = append(l.Failures, f)
		return
	}
	l.Failures[i].Errors = union(l.Failures[i].Errors, f.Errors)
}

// dropRepeats removes the failures that only say again, without a resource, what
// a resource gave. Debug logs and the programs that run Terraform do that.
func (l *Log) dropRepeats() {
	var named []*catalog.CloudError
	for _, f := range l.Failures {
		if f.Address != "" {
			named = union(named, f.Errors)
		}
	}
	l.Failures = slices.DeleteFunc(l.Failures, func(f Failure) bool {
		return f.Address == "" && !slices.ContainsFunc(f.Errors, func(e *catalog.CloudError) bool { return !slices.Contains(named, e) })
	})
}

func union(list, more []*catalog.CloudError) []*catalog.CloudError {
	for _, e := range more {
		if !slices.Contains(list, e) {
			list = append(list, e)
		}
	}
	return list
}

// Errors lists the known errors of all failures, each once.
func (l *Log) Errors() []*catalog.CloudError {
	var all []*catalog.CloudError
	for _, f := range l.Failures {
		all = union(all, f.Errors)
	}
	return all
}
