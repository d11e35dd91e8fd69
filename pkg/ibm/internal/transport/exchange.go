package transport

import (
	"bytes"
	"io"
	"net/http"
)

// Exchange is the http.RoundTripper for one SDK call. It keeps the outcome for
// the caller to judge, and shows the SDK only a sound reply or an empty 400.
//
// That disarms the SDKs: Key Protect's retries any error for 15 s under global
// settings, prints some error bodies and panics on an empty success, and the
// authenticators take no context.
type Exchange struct {
	Service Service
	Send    func(Request) (Reply, error)
	// Accept, if set, says whether the SDK can be trusted with a JSON body.
	Accept func(body []byte) bool

	// Reply and Err are the outcome of the latest request.
	Reply Reply
	Err   error
}

// Client returns an HTTP client for an SDK to use.
func (x *Exchange) Client() *http.Client { return &http.Client{Transport: x} }

// RoundTrip implements http.RoundTripper.
func (x *Exchange) RoundTrip(req *http.Request) (*http.Response, error) {
	x.Reply, x.Err = x.forward(req)
	resp := &http.Response{StatusCode: http.StatusBadRequest, Header: http.Header{}, Body: http.NoBody, Request: req}
	if x.Err == nil && x.Reply.Status == http.StatusOK && x.Reply.IsJSON() && (x.Accept == nil || x.Accept(x.Reply.Body)) {
		resp.StatusCode = http.StatusOK
		resp.Header.Set("Content-Type", "application/json")
		resp.Body = io.NopCloser(bytes.NewReader(x.Reply.Body))
	}
	return resp, nil
}

func (x *Exchange) forward(req *http.Request) (Reply, error) {
	out := Request{Service: x.Service, Method: req.Method, URL: req.URL, Header: http.Header{}}
	// The platform SDK leaves some names uncanonical.
	for name, values := range req.Header {
		out.Header[http.CanonicalHeaderKey(name)] = values
	}
	if req.Body != nil {
		defer req.Body.Close()
		var err error
		if out.Body, err = io.ReadAll(req.Body); err != nil {
			return Reply{}, err
		}
	}
	return x.Send(out)
}
