package cli

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// untilDone finds one fault, then waits for its context to end.
func untilDone(ctx context.Context, _ validate.Options) (validate.Report, error) {
	<-ctx.Done()
	return reportOf(finding.Error, finding.Problem{Message: context.Cause(ctx).Error()}), nil
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	h := newHarness(t, untilDone)
	h.exec("--timeout", "1ms").want(2, "gets a CRN", "").want(2, "timed out after 1ms: raise --timeout", "")
	h.exec("inventory", "--timeout", "1ms").want(2, "timed out", "")
}

func TestInterruptPrintsTheFindingsSoFar(t *testing.T) {
	t.Parallel()
	h := newHarness(t, untilDone)
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("interrupted by SIGINT"))
	h.ctx = ctx
	h.exec().want(2, "gets a CRN", "").want(2, "problem: interrupted by SIGINT", "")
}

func TestStuckRunIsLeftBehind(t *testing.T) {
	t.Parallel()
	h := newHarness(t, func(context.Context, validate.Options) (validate.Report, error) {
		<-t.Context().Done()
		return validate.Report{}, nil
	})
	h.grace = 0
	h.exec("--timeout", "1ms", "-f", "json").want(2, "timed out", "")
}

func TestTimeoutEndsAReadOfStandardInput(t *testing.T) {
	t.Parallel()
	h := newHarness(t, func(_ context.Context, opts validate.Options) (validate.Report, error) {
		_, err := io.ReadAll(opts.Stdin)
		return validate.Report{}, err
	})
	silent, w := io.Pipe()
	defer w.Close()
	h.Stdin = silent
	h.exec("--timeout", "1ms", "--state", "-").want(2, "", "timed out")
}
