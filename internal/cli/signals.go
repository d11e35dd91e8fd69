package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// WithSignals returns a context that SIGINT, SIGTERM and SIGHUP cancel, with a
// cause that names the signal. A second signal ends the process, unless a file
// is being replaced. It changes the whole process, so only main calls it.
func WithSignals(parent context.Context) context.Context {
	// A closed pipe is then a failed write, with the documented exit code.
	signal.Ignore(syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	names := map[os.Signal]string{os.Interrupt: "SIGINT", syscall.SIGTERM: "SIGTERM", syscall.SIGHUP: "SIGHUP"}
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	// Under nohup, a hang-up has to stay ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		defer signal.Stop(signals)
		select {
		case received := <-signals:
			cancel(errors.New("interrupted by " + names[received]))
		case <-parent.Done():
			cancel(context.Cause(parent))
		}
	}()
	return ctx
}
