package applylog

import (
	"regexp"
	"strings"

	"github.com/kmscheck/kmscheck/internal/memo"
)

// Resource is the block that an error names. The zero value is none.
type Resource struct {
	// Address has no instance keys.
	Address string
	// InAnyModule is set if the log gave no module path, as before Terraform 0.15.
	InAnyModule bool
}

const name = `[\pL_][\pL\pN_-]*`

var (
	instanceKey = regexp.MustCompile(`\[(?:\d+|\*|"(?:[^"\\]|\\.)*")\]`)
	withAddress = memo.Regexp(`(?:^|\s)with ((?:module\.` + name + `\.)*(?:data\.)?[a-z0-9]+_\w+\.` + name + `),`)
	inBlock     = memo.Regexp(`, in (resource|data) "(\w+)" "(` + name + `)"`)
	inProvider  = regexp.MustCompile(`(?:with \S*provider\["(?:[^"]*/)?|, in provider ")([\w-]+)"`)
	modulePath  = memo.Regexp(`^(?:module\.` + name + `\.?)*`)
)

// resourceIn finds the resource in a line such as "with ibm_kms_key.root[0],"
// or `on main.tf line 3, in resource "ibm_kms_key" "root":`.
func resourceIn(line string) Resource {
	// Most lines name nothing, and this is much quicker than the patterns.
	if strings.Contains(line, "with ") && strings.Contains(line, ",") {
		if m := withAddress().FindStringSubmatch(withoutKeys(line)); m != nil {
			return Resource{Address: m[1]}
		}
	}
	m := inBlock().FindStringSubmatch(line)
	switch {
	case m == nil:
		return Resource{}
	case m[1] == "data":
		return Resource{Address: "data." + m[2] + "." + m[3], InAnyModule: true}
	}
	return Resource{Address: m[2] + "." + m[3], InAnyModule: true}
}

// providerIn finds the provider in a line such as `on main.tf line 1, in provider "vault":`.
func providerIn(line string) string {
	if !strings.Contains(line, "provider") {
		return ""
	}
	if m := inProvider.FindStringSubmatch(line); m != nil {
		return m[1]
	}
	return ""
}

func withoutKeys(address string) string { return instanceKey.ReplaceAllString(address, "") }

// TypeOf is the resource type in an address. It is empty for a module call.
func TypeOf(address string) string {
	local := modulePath().ReplaceAllString(withoutKeys(address), "")
	typ, _, _ := strings.Cut(strings.TrimPrefix(local, "data."), ".")
	return typ
}

// Is reports whether address names the resource, or a module call that holds
// it. A finding has such an address if the module's source was not read.
func (r Resource) Is(address string) bool {
	address = withoutKeys(address)
	if r.Address == "" || address == "" {
		return false
	}
	if r.InAnyModule {
		return modulePath().ReplaceAllString(address, "") == r.Address
	}
	return address == r.Address || strings.HasPrefix(r.Address, address+".")
}
