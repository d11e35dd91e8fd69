package ibm

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

const maxInFlight = 16

// Client reads instances, key metadata, key rings, registrations and
// authorizations from IBM Cloud.
//
// It serves one run: each answer, and each failure, is remembered, and callers
// share the maps and slices inside results, so must not change them. Methods
// are safe for concurrent use and return as soon as their context ends. The
// text of every error is fit to show to a user.
type Client struct {
	env       environment
	endpoints endpoints
	transport *transport.Transport
	tokens    *tokenSource
	slots     chan struct{}

	instances      memo.Map[string, Instance]
	namedInstances memo.Map[string, []Instance]
	keys           memo.Map[keyRef, Key]
	keyLists       memo.Map[string, []Key]
	keyRings       memo.Map[string, []string]
	registrations  memo.Map[keyRef, []Registration]
	authorizations memo.Map[string, []Authorization]

	mu sync.Mutex
	// admitted is true for a scope that has accepted a token, and false for one
	// that has only ever refused, a new token included.
	admitted map[string]bool
}

// NewClient takes its credentials, endpoints and proxies from env, which has
// the form of os.Environ, under the names that IBM's Terraform provider uses.
// A relative path in env is relative to dir. It opens no connection, and
// returns ErrNoCredentials if env holds none.
func NewClient(env []string, dir string) (*Client, error) {
	return newClient(parseEnvironment(env, dir), transport.DefaultLimits())
}

func newClient(env environment, limits transport.Limits) (*Client, error) {
	creds, err := readCredentials(env)
	if err != nil {
		return nil, err
	}
	ends, err := readEndpoints(env)
	if err != nil {
		return nil, err
	}
	proxy, err := readProxy(env)
	if err != nil {
		return nil, err
	}
	roots, err := readRoots(env)
	if err != nil {
		return nil, err
	}
	t := transport.New(transport.Config{Limits: limits, Overrides: ends.overrides, Proxy: proxy, Roots: roots})
	return &Client{
		env:       env,
		endpoints: ends,
		transport: t,
		tokens:    newTokenSource(creds, ends.iam, t),
		slots:     make(chan struct{}, maxInFlight),
		admitted:  map[string]bool{},
	}, nil
}

// Close releases the client's connections.
func (c *Client) Close() { c.transport.Close() }

// FixedToken reports whether the only credential is an IAM token, which cannot
// be renewed.
func (c *Client) FixedToken() bool { return c.tokens.fixed }

// Account logs in and returns the caller's account ID, or "" if the token
// names none.
func (c *Client) Account(ctx context.Context) (string, error) {
	tok, err := c.tokens.get(ctx)
	return tok.account, explainEnd(ctx, err)
}

// exchange prepares one SDK call. The scope names what IAM grants access to.
func (c *Client) exchange(ctx context.Context, service transport.Service, scope string) *transport.Exchange {
	return &transport.Exchange{Service: service, Send: func(req transport.Request) (transport.Reply, error) {
		select {
		case c.slots <- struct{}{}:
			defer func() { <-c.slots }()
			return c.sendAuthorized(ctx, req, string(service)+" "+scope)
		case <-ctx.Done():
			return transport.Reply{}, ctx.Err()
		}
	}}
}

// sendAuthorized answers a 401 with one new token. Key Protect also says 401
// for a missing role, so a scope that refused a new token earns no more.
func (c *Client) sendAuthorized(ctx context.Context, req transport.Request, scope string) (transport.Reply, error) {
	for renewed := false; ; renewed = true {
		tok, err := c.tokens.get(ctx)
		if err != nil {
			return transport.Reply{}, err
		}
		req.Header.Set("Authorization", "Bearer "+tok.value)
		reply, err := c.transport.Send(ctx, req)
		switch {
		case err != nil:
			return reply, err
		case reply.Status != http.StatusUnauthorized:
			c.admit(scope)
			return reply, nil
		case c.tokens.fixed:
			return reply, c.tokens.expiredBy(tok, reply)
		case !c.worthRenewing(scope, renewed):
			return reply, nil
		}
		c.tokens.discard(tok)
	}
}

func (c *Client) admit(scope string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.admitted[scope] = true
}

// worthRenewing records a 401, and says whether a new token might cure it.
func (c *Client) worthRenewing(scope string, renewed bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	admitted, known := c.admitted[scope]
	if renewed {
		c.admitted[scope] = admitted
		return false
	}
	return admitted || !known
}

// unanswered explains an exchange that gave no usable answer. The need is what
// the call requires of the credentials, as in "the Viewer role".
func (c *Client) unanswered(x *transport.Exchange, need string) error {
	status := x.Reply.Status
	switch {
	case x.Err != nil:
		return x.Err
	case status == http.StatusUnauthorized && c.tokens.fixed && c.tokens.opaque():
		return fmt.Errorf("%s denied access (HTTP 401); the IAM token has expired, or it needs %s", x.Service, need)
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("%s denied access (HTTP %d); the credentials need %s", x.Service, status, need)
	}
	return unexpected(x)
}

// remember is Map.Get with an ended context put into words.
func remember[K comparable, V any](ctx context.Context, m *memo.Map[K, V], key K, fetch func() (V, error)) (V, error) {
	value, err := m.Get(ctx, key, fetch)
	return value, explainEnd(ctx, err)
}
