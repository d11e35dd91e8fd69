// Package fakecloud is a loopback fake of IAM, the Resource Controller and
// Key Protect, built from IBM's documentation and SDKs. It fails any test that
// writes to it or asks for a key's material.
package fakecloud

import (
	"context"
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// The credentials that the fake accepts, and the account they belong to.
const (
	Account      = "0123456789abcdef0123456789abcdef"
	APIKey       = "fake-api-key"
	RefreshToken = "fake-refresh-token"
	ProfileID    = "Profile-fake"
	ProfileName  = "fake-profile"
)

// Service is the variable that overrides a service's endpoint.
type Service string

// The services that the fake plays.
const (
	IAM                Service = "IBMCLOUD_IAM_API_ENDPOINT"
	ResourceController Service = "IBMCLOUD_RESOURCE_CONTROLLER_API_ENDPOINT"
	KeyProtect         Service = "IBMCLOUD_KP_API_ENDPOINT"
)

// Call is an operation, written as its route.
type Call string

// The calls that a read-only client may make.
const (
	Login             Call = "POST /identity/token"
	ListPolicies      Call = "GET /v2/policies"
	GetInstance       Call = "GET /v2/resource_instances/{id}"
	ListInstances     Call = "GET /v2/resource_instances"
	GetKey            Call = "GET /api/v2/keys/{id}/metadata"
	ListKeys          Call = "GET /api/v2/keys"
	ListRegistrations Call = "GET /api/v2/keys/{id}/registrations"
	ListKeyRings      Call = "GET /api/v2/key_rings"
)

// Cloud serves all three services from one address, until its test ends. It is
// safe for concurrent use.
type Cloud struct {
	// URL is the server's address.
	URL string

	t        testing.TB
	certFile string
	closing  chan struct{}

	mu        sync.Mutex
	deadURLs  map[Service]string
	instances []Instance
	keys      map[string][]Key
	policies  []Policy
	ids       int

	tokens        map[string]time.Time
	tokenLifetime time.Duration
	refreshToken  string

	latency        time.Duration
	quota          quota
	faults         map[Call][]injection
	requests       map[Call]int
	arrived        map[Call]chan struct{}
	inFlight, peak int
}

// New starts a fake that speaks plain HTTP/1.1.
func New(t testing.TB) *Cloud { return start(t, false) }

// NewTLS starts a fake that speaks HTTP/2 over TLS. Env names its
// certificate in SSL_CERT_FILE.
func NewTLS(t testing.TB) *Cloud { return start(t, true) }

type connKey struct{}

func start(t testing.TB, secure bool) *Cloud {
	t.Helper()
	c := &Cloud{
		t:             t,
		closing:       make(chan struct{}),
		deadURLs:      map[Service]string{},
		keys:          map[string][]Key{},
		tokens:        map[string]time.Time{},
		tokenLifetime: time.Hour,
		refreshToken:  RefreshToken,
		faults:        map[Call][]injection{},
		requests:      map[Call]int{},
		arrived:       map[Call]chan struct{}{},
	}
	server := httptest.NewUnstartedServer(c.routes())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, conn)
	}
	if secure {
		server.EnableHTTP2 = true
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(func() {
		close(c.closing)
		server.CloseClientConnections()
		server.Close()
	})
	c.URL = server.URL
	if secure {
		c.certFile = filepath.Join(t.TempDir(), "ca.pem")
		block := &pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}
		if err := os.WriteFile(c.certFile, pem.EncodeToMemory(block), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

// Env returns the variables that point a client here, with an API key, and then
// extra. A later entry wins, so "IC_API_KEY=" takes the key away.
func (c *Cloud) Env(extra ...string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	env := []string{"IC_API_KEY=" + APIKey}
	for _, service := range []Service{IAM, ResourceController, KeyProtect} {
		env = append(env, string(service)+"="+c.endpoint(service))
	}
	if c.certFile != "" {
		env = append(env, "SSL_CERT_FILE="+c.certFile)
	}
	return append(env, extra...)
}

func (c *Cloud) endpoint(service Service) string {
	if url, dead := c.deadURLs[service]; dead {
		return url
	}
	return c.URL
}

// A handler runs under the lock, and returns a status and a body to encode.
type handler func(r *http.Request) (int, object)

// object is JSON as it goes on the wire, so that no SDK type shapes the replies.
type object map[string]any

func (c *Cloud) routes() http.Handler {
	mux := http.NewServeMux()
	for call, h := range map[Call]handler{
		Login:             c.login,
		ListPolicies:      c.listPolicies,
		GetInstance:       c.getInstance,
		ListInstances:     c.listInstances,
		GetKey:            c.getKey,
		ListKeys:          c.listKeys,
		ListRegistrations: c.listRegistrations,
		ListKeyRings:      c.listKeyRings,
	} {
		c.arrived[call] = make(chan struct{})
		mux.HandleFunc(string(call), func(w http.ResponseWriter, r *http.Request) { c.serve(call, h, w, r) })
	}
	mux.HandleFunc("GET /api/v2/keys/{id}", func(w http.ResponseWriter, r *http.Request) {
		c.t.Errorf("fakecloud: GET %s asks for key material", r.URL.Path)
		w.WriteHeader(http.StatusForbidden)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		c.t.Errorf("fakecloud: %s %s is not a read-only call", r.Method, r.URL.Path)
		w.WriteHeader(http.StatusForbidden)
	})
	return mux
}

func (c *Cloud) serve(call Call, h handler, w http.ResponseWriter, r *http.Request) {
	latency, fault := c.enter(call)
	defer c.leave()
	// The server notices a client that has gone only once the body is read.
	if err := r.ParseForm(); err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	select {
	case <-time.After(latency):
	case <-r.Context().Done():
		return
	case <-c.closing:
		return
	}
	if fault != nil {
		fault(w, r)
		return
	}
	c.mu.Lock()
	status, body := h(r)
	c.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	// A write fails only when the client has gone.
	_ = json.NewEncoder(w).Encode(body)
}
