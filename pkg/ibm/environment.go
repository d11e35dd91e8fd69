package ibm

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/net/http/httpproxy"
)

// environment is the client's only source of settings.
type environment struct {
	vars map[string]string
	dir  string
}

// setting is a value, with the name of the variable that held it.
type setting struct{ name, value string }

func parseEnvironment(env []string, dir string) environment {
	vars := make(map[string]string, len(env))
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		// A secret pasted into a CI system often ends in a newline.
		vars[name] = strings.TrimSpace(value)
	}
	return environment{vars, dir}
}

// first returns the first of the variables that is not empty.
func (e environment) first(names ...string) setting {
	for _, name := range names {
		if value := e.vars[name]; value != "" {
			return setting{name, value}
		}
	}
	return setting{}
}

func (e environment) readFile(s setting) ([]byte, error) {
	path := s.value
	if !filepath.IsAbs(path) {
		path = filepath.Join(e.dir, path)
	}
	// Reading a pipe or a device could block beyond any deadline.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s names %s, which is not a regular file", s.name, s.value)
	}
	data, err := os.ReadFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s names %s, which cannot be read: %w", s.name, s.value, pathErr.Err)
	}
	return data, err
}

func readProxy(env environment) (func(*url.URL) (*url.URL, error), error) {
	secure, plain := env.first("HTTPS_PROXY", "https_proxy"), env.first("HTTP_PROXY", "http_proxy")
	// httpproxy would ignore an unusable value and connect directly.
	for _, s := range []setting{secure, plain} {
		if s.value == "" {
			continue
		}
		text := s.value
		if !strings.Contains(text, "://") {
			text = "http://" + text
		}
		if u, err := url.Parse(text); err != nil || u.Host == "" {
			return nil, fmt.Errorf("%s is not a URL; write it as http://host:port, and percent-encode a password", s.name)
		}
	}
	config := httpproxy.Config{HTTPSProxy: secure.value, HTTPProxy: plain.value, NoProxy: env.first("NO_PROXY", "no_proxy").value}
	return config.ProxyFunc(), nil
}

// readRoots adds SSL_CERT_FILE to the system's certificates, on every platform.
func readRoots(env environment) (*x509.CertPool, error) {
	file := env.first("SSL_CERT_FILE")
	if file.value == "" {
		return nil, nil
	}
	data, err := env.readFile(file)
	if err != nil {
		return nil, err
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	if !pool.AppendCertsFromPEM(data) {
		return nil, fmt.Errorf("%s names %s, which holds no PEM certificate", file.name, file.value)
	}
	return pool, nil
}
