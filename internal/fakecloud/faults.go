package fakecloud

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
)

// Always is the count of a fault that never ends.
const Always = -1

// Fault answers a request in the service's place.
type Fault func(w http.ResponseWriter, r *http.Request)

type injection struct {
	left  int
	fault Fault
}

// Inject makes the next requests for call meet fault. Injections for one call
// take their turns in order; a nil fault lets its requests through.
func (c *Cloud) Inject(call Call, times int, fault Fault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if times != 0 {
		c.faults[call] = append(c.faults[call], injection{times, fault})
	}
}

func (c *Cloud) nextFault(call Call) Fault {
	queue := c.faults[call]
	if len(queue) == 0 {
		return nil
	}
	if queue[0].left--; queue[0].left == 0 {
		c.faults[call] = queue[1:]
	}
	return queue[0].fault
}

// Unreachable gives service an address that refuses connections. Call it
// before Env.
func (c *Cloud) Unreachable(service Service) {
	c.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		c.t.Fatal(err)
	}
	defer listener.Close()
	// An open connection keeps the port from going to another server.
	near, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { _ = near.Close() })
	far, err := listener.Accept()
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { _ = far.Close() })

	c.mu.Lock()
	defer c.mu.Unlock()
	c.deadURLs[service] = "http://" + listener.Addr().String()
}

// Drop closes the whole connection, after the request has been read.
func Drop() Fault {
	return func(_ http.ResponseWriter, r *http.Request) {
		if conn, ok := r.Context().Value(connKey{}).(net.Conn); ok {
			_ = conn.Close()
		}
		panic(http.ErrAbortHandler)
	}
}

// Truncate breaks off a successful reply in the middle of its body.
func Truncate() Fault {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", "100")
		_, _ = io.WriteString(w, `{"resources": [`)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
}

// Hang never answers, like a host behind a dead VPN.
func Hang() Fault {
	return func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
		panic(http.ErrAbortHandler)
	}
}

// Reply answers with body: as HTML if it begins with "<", else as JSON.
func Reply(status int, body string) Fault {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if strings.HasPrefix(body, "<") {
			w.Header().Set("Content-Type", "text/html")
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// Status answers with a gateway's short JSON error.
func Status(status int) Fault {
	return Reply(status, fmt.Sprintf(`{"message": %q, "status_code": %d}`, http.StatusText(status), status))
}

// Throttle answers 429 with a Retry-After.
func Throttle(seconds int) Fault {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", strconv.Itoa(seconds))
		Status(http.StatusTooManyRequests)(w, r)
	}
}

// Redirect answers 307.
func Redirect(location string) Fault {
	return func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, location, http.StatusTemporaryRedirect)
	}
}
