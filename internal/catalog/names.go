package catalog

import (
	"slices"
	"strings"
	"unicode"
)

// Names holds words, and runs of words joined by underscores.
type Names struct {
	// Markers say that a name concerns a KMS.
	Markers []string `hcl:"markers"`
	// Identifiers end the name of something that identifies; Wholes, that of an object which holds such things.
	Identifiers []string `hcl:"identifiers"`
	Wholes      []string `hcl:"wholes"`
	// Others say that it identifies something else.
	Others []string `hcl:"others"`
	// LookAlikes lists, by resource type, the arguments that have such a name, or may get a KMS value, and take no part in encryption.
	LookAlikes map[string][]string `hcl:"look_alikes"`
}

var namesFile = decodeOnce[Names]("names.hcl")

// InputName is a path of names in any style, spelt as lower-case words between underscores.
type InputName string

// NameOf splits a path at its punctuation, and where a capital follows a small letter.
func NameOf(path ...string) InputName {
	var words strings.Builder
	for _, name := range path {
		words.WriteByte('_')
		afterLower := false
		for _, r := range name {
			if afterLower && unicode.IsUpper(r) {
				words.WriteByte('_')
			}
			if afterLower = unicode.IsLower(r); !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				r = '_'
			}
			words.WriteRune(unicode.ToLower(r))
		}
	}
	return InputName(words.String() + "_")
}

func (n InputName) has(runs ...string) bool {
	return slices.ContainsFunc(runs, func(run string) bool { return strings.Contains(string(n), "_"+run+"_") })
}

func (n InputName) endsWith(runs ...string) bool {
	return slices.ContainsFunc(runs, func(run string) bool {
		before, ok := strings.CutSuffix(strings.TrimSuffix(string(n), "_"), run)
		return ok && strings.HasSuffix(before, "_")
	})
}

// SaysKMS reports whether the name is that of a key or a KMS instance, as kms_id is and ssh_key_id is not.
func (n InputName) SaysKMS() bool {
	names := namesFile()
	return (n.endsWith(names.Wholes...) || (n.endsWith(names.Identifiers...) && n.has(names.Markers...))) && !n.has(names.Others...)
}

// SaysTargetService reports whether the name may be that of the service which a policy gives access to.
func (n InputName) SaysTargetService() bool {
	return !n.has("source", "subject") && (n.endsWith("service", "service_name", "target") || n.isAttributeValue())
}

// SaysTargetID reports whether the name may be that of the instance or the resource which a policy gives access to.
func (n InputName) SaysTargetID() bool {
	names := namesFile()
	isID := (n.endsWith(names.Identifiers...) || n.endsWith("resource")) && n.has("target", "instance", "resource")
	return (isID || n.isAttributeValue()) && !n.has("source", "subject") && !n.has(names.Others...)
}

func (n InputName) isAttributeValue() bool { return n.endsWith("attributes_value") }
