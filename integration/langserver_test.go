//go:build integration

package integration

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// editor speaks the language server protocol to tflint.
type editor struct {
	t   *testing.T
	dir string
	in  io.Writer
	out *textproto.Reader
	id  int
}

// serverMessage is a response, or a file's diagnostics.
type serverMessage struct {
	ID     int
	Error  json.RawMessage
	Params struct {
		URI         string
		Diagnostics []struct {
			Message string
			Range   struct{ Start struct{ Line int } }
		}
	}
}

func startEditor(t *testing.T, s sandbox, command string) *editor {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	cmd := exec.CommandContext(ctx, "bash", "-c", "exec "+command+" --langserver")
	cmd.Dir, cmd.Env = s.dir, s.env
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		defer cancel()
		// The end of its input makes tflint stop its plugins.
		in.Close()
		_ = cmd.Wait()
	})
	e := &editor{t: t, dir: s.dir, in: in, out: textproto.NewReader(bufio.NewReader(out))}
	e.call("initialize", "{}")
	return e
}

// call returns the diagnostics that come before the response, as "file:line: message".
func (e *editor) call(method, params string) []string {
	e.t.Helper()
	e.id++
	request := fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": %s}`, e.id, method, params)
	_, err := fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(request), request)
	must(e.t, err)
	var shown []string
	for {
		header, err := e.out.ReadMIMEHeader()
		must(e.t, err)
		length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		must(e.t, err)
		body, err := io.ReadAll(io.LimitReader(e.out.R, length))
		must(e.t, err)
		var message serverMessage
		must(e.t, json.Unmarshal(body, &message))
		if message.Error != nil {
			e.t.Fatalf("%s: %s", method, message.Error)
		}
		if message.ID == e.id {
			return shown
		}
		file := strings.TrimPrefix(message.Params.URI, "file://"+e.dir+"/")
		for _, d := range message.Params.Diagnostics {
			shown = append(shown, fmt.Sprintf("%s:%d: %s", file, d.Range.Start.Line+1, d.Message))
		}
	}
}

// change gives a file unsaved text, and returns the diagnostics.
func (e *editor) change(name, text string) []string {
	e.t.Helper()
	quoted, err := json.Marshal(text)
	must(e.t, err)
	return e.call("textDocument/didChange", fmt.Sprintf(`{"textDocument": {"uri": %q}, "contentChanges": [{"text": %s}]}`,
		"file://"+filepath.Join(e.dir, name), quoted))
}
