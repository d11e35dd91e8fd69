package ibm

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

var (
	// ErrNoCredentials means that the environment holds no way to log in.
	ErrNoCredentials = errors.New("no credentials (set IC_API_KEY)")
	// ErrNotFound is IBM Cloud's definite answer that a thing does not exist.
	ErrNotFound = errors.New("not found in IBM Cloud")
)

// CredentialsError means that IAM rejected the credentials, or that a fixed
// token has expired. No later call will fare better.
type CredentialsError struct {
	// Message says what is wrong and what to do.
	Message string
}

func (e *CredentialsError) Error() string { return e.Message }

// endedError is a context's error, in a user's words.
type endedError struct{ cause error }

func (e endedError) Unwrap() error { return e.cause }

func (e endedError) Error() string {
	if errors.Is(e.cause, context.DeadlineExceeded) {
		return "timed out before IBM Cloud answered; check the network or raise --timeout"
	}
	return "interrupted before IBM Cloud answered"
}

func explainEnd(ctx context.Context, err error) error {
	if err != nil && errors.Is(err, ctx.Err()) {
		return endedError{ctx.Err()}
	}
	return err
}

// unexpected describes a reply for which the caller has no meaning.
func unexpected(x *transport.Exchange) error {
	if x.Reply.Status < http.StatusMultipleChoices {
		return x.Service.Malformed()
	}
	return fmt.Errorf("%s sent an unexpected reply (HTTP %d); check the proxy and endpoint settings", x.Service, x.Reply.Status)
}
