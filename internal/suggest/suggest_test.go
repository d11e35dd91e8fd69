package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	choices := []string{"wrong-key-id", "wrong-key-crn", "region-mismatch", "E94ef", "json"}
	for name, want := range map[string]string{
		"wrong-keyid":             "wrong-key-id",
		"WRONG_KEY_CRN":           "wrong-key-crn",
		"region":                  "region-mismatch",
		"e94fe":                   "E94ef",
		"jsno":                    "json",
		"js":                      "",
		"":                        "",
		"something-else":          "",
		strings.Repeat("x", 1000): "",
	} {
		if got, ok := Nearest(name, choices); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}

func TestChoice(t *testing.T) {
	for _, tt := range []struct{ name, choices, want string }{
		{"alwys", "auto always never", `did you mean "always"?`},
		{"purple", "auto always never", "use auto, always or never"},
		{"purple", "auto", "use auto"},
	} {
		if got := Choice(tt.name, strings.Fields(tt.choices)); got != tt.want {
			t.Errorf("Choice(%q, %q) = %q, want %q", tt.name, tt.choices, got, tt.want)
		}
	}
}
