package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out after %s: raise --timeout, or use --offline", timeout))
}

// runOnce runs the engine under a progress line. A run that is stuck where it
// cannot see its context, as on a dead network file system, is left behind.
func (a *app) runOnce(ctx context.Context, opts validate.Options, stdin io.Reader) (validate.Report, error) {
	opts.Stdin = stdin
	if a.interactive(a.Stderr) {
		line := &progress{w: a.Stderr}
		defer line.erase()
		opts.Progress = line.update
	}

	type outcome struct {
		report validate.Report
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		r, err := a.run(ctx, opts)
		done <- outcome{r, err}
	}()
	select {
	case o := <-done:
		return o.report, o.err
	case <-ctx.Done():
	}
	select {
	case o := <-done:
		return o.report, o.err
	case <-time.After(a.grace):
		return validate.Report{Problems: []finding.Problem{{Message: context.Cause(ctx).Error()}}}, nil
	}
}

// stdin is standard input for opts. Reading it fails once ctx has ended, even
// if the writer at the other end never finishes.
func (a *app) stdin(ctx context.Context, opts validate.Options) io.Reader {
	if opts.Plan != "-" && opts.State != "-" {
		return bytes.NewReader(nil)
	}
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(context.Cause(ctx)) })
	go func() {
		_, err := io.Copy(w, a.Stdin)
		w.CloseWithError(err)
	}()
	return r
}

// replay lets one stream be read several times. It keeps only what has been
// read, so the reader's own size limit bounds it.
type replay struct {
	rest io.Reader
	seen bytes.Buffer
}

func (r *replay) fromStart() io.Reader {
	return io.MultiReader(bytes.NewReader(r.seen.Bytes()), io.TeeReader(r.rest, &r.seen))
}
