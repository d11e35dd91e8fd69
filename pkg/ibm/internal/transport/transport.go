// Package transport carries the IBM SDKs' requests. It decides what may leave
// the process and for where, and it does all the retrying.
package transport

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"
)

const (
	maxRedirects = 5
	maxReplySize = 16 << 20
)

// Limits bound the time spent on a bad network.
type Limits struct {
	// Attempts is how often one request is sent at most. A 429 is not counted.
	Attempts int
	// Backoff is the first pause between attempts. Each later one doubles.
	Backoff time.Duration
	// Connect bounds a dial, and Attempt a whole request with its reply.
	Connect, Attempt time.Duration
	// RateLimited is how long a host may answer nothing but 429, and
	// RateLimitedFromStart the same for one that has never answered otherwise.
	RateLimited, RateLimitedFromStart time.Duration
}

// DefaultLimits suit a CI job: a dead host costs it seconds, once.
func DefaultLimits() Limits {
	return Limits{
		Attempts: 5, Backoff: 150 * time.Millisecond, Connect: 5 * time.Second, Attempt: 8 * time.Second,
		// The first outlasts a quota that is renewed each minute.
		RateLimited: 65 * time.Second, RateLimitedFromStart: 8 * time.Second,
	}
}

// Config is what a Transport needs from the environment.
type Config struct {
	Limits Limits
	// Overrides are the endpoints that the user chose. Their origins are trusted.
	Overrides []*url.URL
	Proxy     func(*url.URL) (*url.URL, error)
	// Roots is nil for the system's certificates.
	Roots *x509.CertPool
}

// Transport sends requests. It is safe for concurrent use.
type Transport struct {
	config Config
	http   *http.Transport

	mu    sync.Mutex
	hosts map[hostKey]*host
}

// New opens no connection.
func New(config Config) *Transport {
	return &Transport{
		config: config,
		hosts:  map[hostKey]*host{},
		http: &http.Transport{
			Proxy:                  func(req *http.Request) (*url.URL, error) { return config.Proxy(req.URL) },
			OnProxyConnectResponse: checkTunnel,
			DialContext:            (&net.Dialer{Timeout: config.Limits.Connect}).DialContext,
			TLSClientConfig:        &tls.Config{RootCAs: config.Roots, MinVersion: tls.VersionTLS12},
			TLSHandshakeTimeout:    config.Limits.Connect,
			ForceAttemptHTTP2:      true,
			MaxIdleConnsPerHost:    32,
			IdleConnTimeout:        30 * time.Second,
		},
	}
}

// Close closes the connections, each as soon as it is idle.
func (t *Transport) Close() { t.http.CloseIdleConnections() }

// Request is held whole in memory, so that every attempt sends all of it.
type Request struct {
	Service Service
	Method  string
	URL     *url.URL
	Header  http.Header
	Body    []byte
}

// Reply is a response that was read to its end.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// IsJSON reports whether the body is a JSON object, which tells an answer of
// IBM's from a proxy's error page.
func (r Reply) IsJSON() bool {
	return bytes.HasPrefix(bytes.TrimSpace(r.Body), []byte("{")) && json.Valid(r.Body)
}

// Send returns the final reply to req, after retries and redirects. Its
// errors are fit to show: none quotes a reply or a credential.
func (t *Transport) Send(ctx context.Context, req Request) (Reply, error) {
	if err := t.permit(req); err != nil {
		return Reply{}, err
	}
	for range maxRedirects {
		reply, err := t.retry(ctx, req)
		if err != nil || !redirects(req.Method, reply.Status) {
			return reply, err
		}
		location := reply.Header.Get("Location")
		if req.URL, err = req.URL.Parse(location); err != nil || location == "" {
			return Reply{}, req.Service.Malformed()
		}
		if err := t.permit(req); err != nil {
			return Reply{}, fmt.Errorf("a redirect was not followed: %w", err)
		}
	}
	return Reply{}, fmt.Errorf("%s redirects without end; check the proxy and endpoint settings", req.Service)
}

func redirects(method string, status int) bool {
	switch status {
	case http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther:
		return method == http.MethodGet
	}
	return false
}

// attempt reads the body too, so that a reply cut short is retried like any
// other lost connection.
func (t *Transport) attempt(ctx context.Context, req Request) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, t.config.Limits.Attempt)
	defer cancel()
	out, err := http.NewRequestWithContext(ctx, req.Method, req.URL.String(), bytes.NewReader(req.Body))
	if err != nil {
		return Reply{}, err
	}
	out.Header = req.Header.Clone()
	resp, err := t.http.RoundTrip(out)
	if err != nil {
		return Reply{}, err
	}
	defer resp.Body.Close()
	// A longer body is cut, and so is no longer JSON.
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReplySize))
	if err != nil {
		return Reply{}, err
	}
	return Reply{Status: resp.StatusCode, Header: resp.Header, Body: body}, nil
}
