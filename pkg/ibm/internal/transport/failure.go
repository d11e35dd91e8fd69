package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// failure is a failed attempt, in words of our own: the standard library's
// can quote what a server or a proxy sent.
type failure struct {
	kind failureKind
	text string
}

func (f *failure) Error() string { return f.text }

type failureKind int

const (
	flaky       failureKind = iota // the host is there, but failed this request
	unreachable                    // no connection could be made
	silent                         // a time-out
	refused                        // a certificate or a proxy stands in the way
)

// tunnelError is the status with which a proxy turned down CONNECT.
type tunnelError int

func (e tunnelError) Error() string { return fmt.Sprintf("the proxy answered HTTP %d", int(e)) }

func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, resp *http.Response) error {
	if resp.StatusCode != http.StatusOK {
		return tunnelError(resp.StatusCode)
	}
	return nil
}

func statusFailure(req Request, status int) *failure {
	state := "is failing"
	if status == http.StatusTooManyRequests {
		state = "is limiting requests"
	}
	return &failure{flaky, fmt.Sprintf("%s at %s %s (HTTP %d); try again later", req.Service, req.URL.Host, state, status)}
}

func (t *Transport) networkFailure(req Request, err error) *failure {
	advice := "check the network, VPN and HTTPS_PROXY"
	if proxy, _ := t.config.Proxy(req.URL); proxy != nil {
		advice = "check the proxy, HTTPS_PROXY and NO_PROXY"
	} else if slices.Contains(strings.Split(req.URL.Hostname(), "."), "private") {
		advice = "a private endpoint needs IBM Cloud's private network"
	}

	var (
		certificate *tls.CertificateVerificationError
		record      tls.RecordHeaderError
		tunnel      tunnelError
		dns         *net.DNSError
		network     net.Error
		op          *net.OpError
	)
	kind, cause := flaky, "the connection was lost"
	switch {
	case errors.As(err, &certificate):
		kind, cause = refused, "its TLS certificate is not trusted"
		advice = "if a proxy inspects TLS, name its CA in SSL_CERT_FILE"
	case errors.As(err, &record):
		kind, cause = refused, "it does not speak TLS"
		advice = "check the proxy and endpoint settings"
	case errors.As(err, &tunnel):
		kind, cause = refused, tunnel.Error()
		if transient(int(tunnel)) {
			kind = unreachable
		}
	case errors.As(err, &network) && network.Timeout():
		kind, cause = silent, "timed out"
	case errors.As(err, &dns):
		kind, cause = unreachable, "the name does not resolve"
	case errors.As(err, &op) && (op.Op == "dial" || op.Op == "proxyconnect"):
		kind, cause = unreachable, "no connection"
	}
	return &failure{kind, fmt.Sprintf("cannot reach %s at %s (%s); %s", req.Service, req.URL.Host, cause, advice)}
}
