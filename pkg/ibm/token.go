package ibm

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

// token is an IAM access token. Its times are zero if they are not known.
type token struct {
	value, account   string
	renewAt, expires time.Time
	// refresh is the refresh token to use for the next one.
	refresh    string
	generation int
}

// parseToken reads the claims without verifying them: they only inform
// messages and timing. A token that is no JWT has none.
func parseToken(value string) token {
	tok := token{value: value}
	parts := strings.Split(value, ".")
	if len(parts) != 3 {
		return tok
	}
	var claims struct {
		Expires float64 `json:"exp"`
		Account struct {
			ID string `json:"bss"`
		} `json:"account"`
	}
	payload, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(parts[1], "="))
	if err != nil || json.Unmarshal(payload, &claims) != nil {
		return tok
	}
	tok.account = claims.Account.ID
	if claims.Expires > 0 {
		tok.expires = time.Unix(int64(claims.Expires), 0)
	}
	return tok
}

func reached(moment, now time.Time) bool { return !moment.IsZero() && !now.Before(moment) }

// tokenSource shares one token among all requests. The SDK's own cache will not
// do: it cannot be cleared after a 401, and it renews outside any context.
type tokenSource struct {
	credentials credentials
	fixed       bool
	url         string
	transport   *transport.Transport
	now         func() time.Time

	// logins holds the outcome of each generation's one login.
	logins memo.Map[int, token]

	mu         sync.Mutex
	generation int
	// previous is the last generation's token; it has no value if it was refused.
	previous token
}

func newTokenSource(creds credentials, url string, t *transport.Transport) *tokenSource {
	return &tokenSource{
		credentials: creds,
		fixed:       creds.method == byFixedToken,
		url:         url,
		transport:   t,
		now:         time.Now,
		previous:    token{refresh: creds.secret.value},
	}
}

// get returns a token with time left on it.
func (s *tokenSource) get(ctx context.Context) (token, error) {
	if s.fixed {
		tok := parseToken(s.credentials.secret.value)
		if reached(tok.expires, s.now()) {
			return token{}, s.expired()
		}
		return tok, ctx.Err()
	}
	tok, err := s.current(ctx)
	if err != nil || !reached(tok.renewAt, s.now()) {
		return tok, err
	}
	s.retire(tok)
	return s.current(ctx)
}

func (s *tokenSource) current(ctx context.Context) (token, error) {
	s.mu.Lock()
	generation, previous := s.generation, s.previous
	s.mu.Unlock()
	return s.logins.Get(ctx, generation, func() (token, error) {
		tok, err := s.login(ctx, previous.refresh)
		_, rejected := errors.AsType[*CredentialsError](err)
		if err != nil && !rejected && previous.value != "" && !reached(previous.expires, s.now()) {
			// An early renewal failed, and the old token still has time left.
			tok, err = previous, nil
			tok.renewAt = tok.expires
		}
		tok.generation = generation
		return tok, err
	})
}

// retire makes the next get log in, unless another caller has seen to that.
func (s *tokenSource) retire(tok token) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.generation == tok.generation {
		s.generation++
		s.previous = tok
	}
}

// discard retires a token that a service has refused.
func (s *tokenSource) discard(tok token) {
	tok.value = ""
	s.retire(tok)
}

// opaque reports whether a fixed token keeps its expiry to itself.
func (s *tokenSource) opaque() bool { return parseToken(s.credentials.secret.value).expires.IsZero() }

// expiredBy returns an error if a 401 is down to the fixed token's age.
func (s *tokenSource) expiredBy(tok token, reply transport.Reply) error {
	// Some replies list expiry among several possible causes, so their word
	// counts only when the token cannot speak for itself.
	said := reply.IsJSON() && bytes.Contains(bytes.ToLower(reply.Body), []byte("expired"))
	if reached(tok.expires, s.now().Add(clockSkew)) || tok.expires.IsZero() && said {
		return s.expired()
	}
	return nil
}

// clockSkew is how far IBM's clock may be ahead of ours.
const clockSkew = 30 * time.Second

func (s *tokenSource) expired() error {
	return &CredentialsError{fmt.Sprintf("the IAM token in %s has expired; get a new one, or set IC_API_KEY so that tokens are renewed", s.credentials.secret.name)}
}
