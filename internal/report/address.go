package report

import (
	"strings"

	"github.com/kmscheck/kmscheck/internal/memo"
)

const (
	addressPart = `[\pL\pN_-]+(?:\[(?:"[^"]*"|[^\]\s]*)\])?`
	moduleCall  = `module\.` + addressPart + `\.`
)

var (
	firstModuleCall = memo.Regexp(`^` + moduleCall)
	addressInModule = memo.Regexp(`\b(?:` + moduleCall + `)+` + addressPart + `(?:\.` + addressPart + `)+`)
)

// shortAddress drops an address's outer module calls until it fits in room
// bytes, or only the resource or the innermost call is left.
func shortAddress(address string, room int) string {
	mark := ""
	for len(mark)+len(address) > room {
		rest := firstModuleCall().ReplaceAllString(address, "")
		if rest == address || !strings.Contains(rest, ".") {
			break
		}
		mark, address = ellipsis, rest
	}
	return mark + address
}

// shorten shortens the addresses in a sentence, unless the report is verbose.
func (o Options) shorten(text string) string {
	if o.Verbose {
		return text
	}
	return addressInModule().ReplaceAllStringFunc(text, func(address string) string { return shortAddress(address, o.width()*3/5) })
}
