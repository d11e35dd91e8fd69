package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"

	"golang.org/x/term"

	"github.com/kmscheck/kmscheck/internal/report"
)

// isTerminal reports whether w is a terminal that obeys ANSI sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && enableANSI(file)
}

func (a *app) interactive(w io.Writer) bool {
	return a.getenv("TERM") != "dumb" && a.isTerminal(w)
}

// width is the number of columns for standard output, or zero for the default.
// Shells seldom export COLUMNS, so a narrow terminal is also asked.
func (a *app) width() int {
	if columns, err := strconv.Atoi(a.getenv("COLUMNS")); err == nil && columns > 0 {
		return columns
	}
	if file, ok := a.Stdout.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil {
			return min(columns, report.DefaultWidth)
		}
	}
	return 0
}

// colored applies --color to a stream. The flag wins over NO_COLOR.
func (a *app) colored(mode string, w io.Writer) bool {
	if mode == "auto" {
		return a.getenv("NO_COLOR") == "" && a.interactive(w)
	}
	return mode == "always"
}

const clearLine = "\r\x1b[K"

// progress is a line that is rewritten in place, and gone before the report.
type progress struct {
	// mu orders erase against a run that was given up on and still reports.
	mu           sync.Mutex
	w            io.Writer
	shown, ended bool
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		p.shown = true
		fmt.Fprintf(p.w, "%sVerifying in IBM Cloud: %d of %d", clearLine, done, total)
	}
}

func (p *progress) erase() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended = true
	if p.shown {
		fmt.Fprint(p.w, clearLine)
	}
}
