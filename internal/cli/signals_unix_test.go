//go:build unix

package cli

import (
	"context"
	"os"
	"syscall"
	"testing"
)

func TestSignalsCancelWithTheirName(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"SIGINT": syscall.SIGINT, "SIGTERM": syscall.SIGTERM} {
		ctx := WithSignals(t.Context())
		if err := syscall.Kill(os.Getpid(), signal); err != nil {
			t.Fatal(err)
		}
		<-ctx.Done()
		if got := context.Cause(ctx).Error(); got != "interrupted by "+name {
			t.Errorf("%s: cause is %q", name, got)
		}
	}
}
