// Package ibm knows IBM Cloud's identifiers and geography, and has a read-only
// client for the Resource Controller, Key Protect and IAM.
package ibm

import (
	"regexp"
	"strings"
)

// The services that manage keys, as a CRN names them.
const (
	KeyProtect   = "kms"
	HyperProtect = "hs-crypto"
)

// IsKMS reports whether service manages keys.
func IsKMS(service string) bool { return service == KeyProtect || service == HyperProtect }

// CRN is a cloud resource name, split into its segments.
type CRN struct {
	Cloud, CloudType string
	Service, Region  string
	// Scope is "a/" and the account ID, for what an account owns.
	Scope                  string
	Instance               string
	ResourceType, Resource string
}

// ParseCRN splits text, which must have the ten segments of a CRN. It does not
// judge the segments.
func ParseCRN(text string) (CRN, bool) {
	if !strings.HasPrefix(text, "crn:v1:") || strings.Count(text, ":") != 9 {
		return CRN{}, false
	}
	s := strings.Split(text, ":")
	return CRN{s[2], s[3], s[4], s[5], s[6], s[7], s[8], s[9]}, true
}

func (c CRN) String() string {
	return strings.Join([]string{"crn:v1", c.Cloud, c.CloudType, c.Service, c.Region, c.Scope, c.Instance, c.ResourceType, c.Resource}, ":")
}

// Account is the owner's account ID, or empty if the scope is no account.
func (c CRN) Account() string {
	if account, ok := strings.CutPrefix(c.Scope, "a/"); ok {
		return account
	}
	return ""
}

// IsUUID reports whether text has the 8-4-4-4-12 hexadecimal shape that
// instance GUIDs and key IDs share.
func IsUUID(text string) bool {
	if len(text) != 36 {
		return false
	}
	for i, c := range []byte(text) {
		if i == 8 || i == 13 || i == 18 || i == 23 {
			if c != '-' {
				return false
			}
		} else if !strings.ContainsRune("0123456789abcdefABCDEF", rune(c)) {
			return false
		}
	}
	return true
}

// IsAlias reports whether text could be a key's alias: 2 to 90 letters,
// digits, dashes and underscores, and no UUID.
func IsAlias(text string) bool {
	return len(text) >= 2 && len(text) <= 90 && !IsUUID(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '-' && r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

// IsAccountID reports whether text has the shape of an account ID, which is
// hexadecimal and usually 32 digits long.
func IsAccountID(text string) bool {
	return text != "" && len(text) <= 32 && strings.Trim(text, "0123456789abcdef") == ""
}

var uuidInText = regexp.MustCompile(`[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)

// UUIDsIn lists the UUIDs anywhere in a text, in lower case.
func UUIDsIn(text string) []string { return uuidInText.FindAllString(strings.ToLower(text), -1) }
