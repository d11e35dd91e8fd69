package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// WithSignals returns a context that SIGINT and SIGTERM cancel, with a cause
// that names the signal. A second signal ends the process at once. It changes
// the whole process, so only main calls it.
func WithSignals(parent context.Context) context.Context {
	// A closed pipe is then a failed write, with the documented exit code.
	signal.Ignore(syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer signal.Stop(signals)
		select {
		case received := <-signals:
			name := "SIGTERM"
			if received == os.Interrupt {
				name = "SIGINT"
			}
			cancel(errors.New("interrupted by " + name))
		case <-parent.Done():
			cancel(context.Cause(parent))
		}
	}()
	return ctx
}
