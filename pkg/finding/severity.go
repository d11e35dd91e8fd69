package finding

import "fmt"

// Severity ranks findings. A greater value is more severe.
type Severity int

const (
	// Notice is worth knowing.
	Notice Severity = iota + 1
	// Warning is probably wrong, or a race.
	Warning
	// Error means that apply will fail, or will succeed without the key.
	Error
)

// ParseSeverity reads "error", "warning" or "notice".
func ParseSeverity(name string) (Severity, error) {
	for s := Notice; s <= Error; s++ {
		if s.String() == name {
			return s, nil
		}
	}
	return 0, fmt.Errorf("unknown severity %q: use error, warning or notice", name)
}

func (s Severity) String() string {
	switch s {
	case Notice:
		return "notice"
	case Warning:
		return "warning"
	case Error:
		return "error"
	}
	return fmt.Sprintf("severity(%d)", int(s))
}

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(name []byte) (err error) {
	*s, err = ParseSeverity(string(name))
	return err
}
