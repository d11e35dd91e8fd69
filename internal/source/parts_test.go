package source

import (
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
)

const plainBlock = "a \"é\" {\n  b = [1, \"${c}\"]\n}\n"

func FuzzPartsAgreeWithWhole(f *testing.F) {
	for _, middle := range []string{
		"",
		"\n\n  # a comment\n",
		"/*\n" + plainBlock + "*/\n",
		"/* not closed\n",
		"a {\nb {\n}\n}\n",
		"a {\n  b = <<E\n{\n}\n" + plainBlock + "E\n}\n",
		"a {\n  b = \"${{\n}\n}\"\n}\n",
		"a {\n} # a comment\n",
		"a {\n}\r",
		"a = {\n}\n",
		"a = {\n}\n" + plainBlock + "a = 2\n",
		"\ufeff",
		"<<<<<<< HEAD\n",
		"a {\n  b =\u00a01\n}\n",
		"a {\n",
		"}\n",
		"# \xe2\n",
	} {
		text := plainBlock + plainBlock + middle + plainBlock + plainBlock
		f.Add(text)
		f.Add("\ufeff  " + strings.ReplaceAll(text, "\n", "\r\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		src := []byte(text)
		if !count(src).clear() {
			return
		}
		got, err := parseInParts("x.tf", src, 0)
		want, diags := parseBody("x.tf", src, hcl.InitialPos)
		if diags.HasErrors() {
			if wantErr := syntaxError("x.tf", src, hcl.InitialPos, diags); err == nil || err.Error() != wantErr.Error() {
				t.Errorf("got error %v, want %v", err, wantErr)
			}
		} else if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and error %v, want %+v", got, err, want)
		}
	})
}

func TestPartsEndAfterABlock(t *testing.T) {
	for _, block := range []string{plainBlock, strings.ReplaceAll(plainBlock, "\n", "\r\n")} {
		if got := string(nextPart([]byte(strings.Repeat(block, 3)), len(block))); got != block+block {
			t.Errorf("got %q, want two of %q", got, block)
		}
	}
}

func TestLimitsHoldAfterCleanParts(t *testing.T) {
	const blocks = 500
	text := strings.Repeat(plainBlock, blocks) + "a {\n  b = " + strings.Repeat("(", MaxNesting+1) + "\n}\n" + plainBlock
	_, err := ParseHCL("x.tf", []byte(text))
	if want := nestingError("x.tf", 3*blocks+2); err == nil || err.Error() != want.Error() {
		t.Errorf("got %v, want %v", err, want)
	}
}
