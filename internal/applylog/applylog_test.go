package applylog

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

// summary is "ADDRESS=CODE,CODE" for each failure, and "+N" for the other errors.
func summary(t *testing.T, text string) string {
	t.Helper()
	log, err := Read(strings.NewReader(text), catalog.CloudErrors())
	if err != nil {
		t.Fatal(err)
	}
	var parts []string
	for _, f := range log.Failures {
		var codes []string
		for _, e := range f.Errors {
			codes = append(codes, e.Code)
		}
		parts = append(parts, f.Address+"="+strings.Join(codes, ","))
	}
	if log.OtherErrors > 0 {
		parts = append(parts, fmt.Sprintf("+%d", log.OtherErrors))
	}
	return strings.Join(parts, " ")
}

// plain has a text that is wrapped and has no code, and a code that has no text.
const plain = `module.data["a] b"].ibm_cos_bucket.logs[0]: Creating...

Warning: Argument is deprecated

  with ibm_kms_key.old,
  on main.tf line 3, in resource "ibm_kms_key" "old":

Not authorized to access the Key Management Service

Error: The specified COS Service Instance does not have sufficient permissions to
access the resource associated with the KMS key CRN.
	status code: 401, request id: 71be94ef-e94ef0

  with module.data["a] b"].ibm_cos_bucket.logs[0],
  on data/main.tf line 7, in resource "ibm_cos_bucket" "logs":
   7: resource "ibm_cos_bucket" "logs" { # once failed with Ef7d5

Error: Request failed with status code: 400, ServerErrorResponse: {"code":"E94ef"} Error: again

  with ibm_container_vpc_cluster.this,
  on main.tf line 9, in resource "ibm_container_vpc_cluster" "this":
`

func eachLine(text string, change func(i int, line string) string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = change(i, line)
	}
	return strings.Join(lines, "\n")
}

func TestEveryLayoutReadsAlike(t *testing.T) {
	boxed := eachLine(plain, func(i int, line string) string {
		switch {
		case i < 2:
			return line
		case findHeading(line) == 0:
			return "╵\n╷\n│ " + line
		}
		return "│ " + line
	}) + "\n╵\n"
	coloured := strings.NewReplacer("│ ", "\x1b[31m│\x1b[0m \x1b[0m", "╷", "\x1b[31m╷\x1b[0m\x1b[0m", "Error: ", "\x1b[1m\x1b[31mError: \x1b[0m\x1b[1m").Replace(boxed)
	margin := func(text, format string) string {
		return eachLine(text, func(i int, line string) string { return fmt.Sprintf(format, i) + line })
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(boxed)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"plain": plain, "boxed": boxed, "coloured": coloured, "UTF-16": utf16, "BOM": "\uFEFF" + plain,
		"UTF-16 appended":      "Initializing\n" + utf16[2:],
		"a margin with an ID":  margin(boxed, "[pod-%xa] "),
		"a margin with a side": margin(boxed, "%d │ "),
		"CRLF":                 strings.ReplaceAll(coloured, "\n", "\r\n"),
		"CR":                   strings.ReplaceAll(coloured, "\n", "\r"),
		"spelled escapes":      strings.ReplaceAll(coloured, "\x1b", "^["),
		"box without ends":     strings.NewReplacer("╵\n", "", "╷\n", "").Replace(boxed),
		"wrong code page":      strings.NewReplacer("│", "Γöé", "╵", "Γò╡", "╷", "Γò╖").Replace(boxed),
		"Schematics":           margin(plain, " 2023/04/01 00:11:%02d Terraform apply | "),
		"GitHub":               margin(coloured, "2026-01-02T03:04:05.%07dZ "),
		"Terragrunt":           margin(boxed, "10:00:%02d.123 STDERR [unit] tofu: "),
		"long lines":           strings.Repeat("x", 3*maxLine) + "\n" + strings.Replace(boxed, "status code: 401", strings.Repeat("y ", maxText), 1),
	} {
		const want = "module.data.ibm_cos_bucket.logs=ServiceNotAuthorized ibm_container_vpc_cluster.this=E94ef"
		if got := summary(t, text); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestRead(t *testing.T) {
	failed := func(address, message string) string { return "Error: " + message + "\n\n  with " + address + ",\n" }
	for name, tt := range map[string]struct{ log, want string }{
		"JSON": {`{"@level":"info","@message":"Error: E09c0","type":"apply_errored"}
{"@level":"warn","diagnostic":{"severity":"warning","summary":"Ef7d5","address":"ibm_kms_key.a"}}
{"@level":"error","diagnostic":{"severity":"error","summary":"failed","detail":"{\"code\":\"E94ef\"}","address":"module.a[\"x\"].ibm_container_cluster.b[1]"}}`,
			"module.a.ibm_container_cluster.b=E94ef"},
		"an address that is none":                {`{"@level":"error","diagnostic":{"severity":"error","summary":"E94ef","address":"ibm_ s3cr3t"}}`, "=E94ef"},
		"JSON without an address":                {`{"@level":"error","diagnostic":{"severity":"error","summary":"E94ef","snippet":{"context":"resource \"ibm_a\" \"b\""}}}`, "ibm_a.b=E94ef"},
		"a code beside another provider's error": {"+ description = \"token expired\"\n" + failed("aws_vpc.v", "quota"), "+1"},
		"Terraform 0.12":                         {"Error: volume_crn_invalid\n\n  on a.tf line 1, in resource \"ibm_is_volume\" \"v\":\n", "ibm_is_volume.v=volume_crn_invalid"},
		"a data source":                          {failed("data.ibm_kms_key.k", "[ERROR] No keys with name a in instance b"), "data.ibm_kms_key.k=KEY_NOT_FOUND_ERR"},
		"the provider's YAML": {"╷\n│ Error: ---\n│ summary: 'CreateVolumeWithContext failed: The CRN specified in the\n│   request is not valid.'\n│ ---\n│\n│   with ibm_is_volume.v,\n╵\n",
			"ibm_is_volume.v=volume_crn_invalid"},
		"instances of one block":             {failed("ibm_kms_key.k[0]", "KEY_RING_NOT_FOUND_ERR") + failed("ibm_kms_key.k[1]", "KEY_RING_NOT_FOUND_ERR"), "ibm_kms_key.k=KEY_RING_NOT_FOUND_ERR"},
		"a message alone":                    {"could not look up the key\nmanagement service instance", "=Ef7d5"},
		"an unknown error":                   {failed("ibm_is_vpc.v", "over quota") + "Error: exit status 1", "ibm_is_vpc.v= +1"},
		"another provider's token":           {failed("aws_s3_bucket.b", "token is expired"), "+1"},
		"a conflict of access policies":      {failed("ibm_iam_user_policy.p", "policy_conflict_error"), "ibm_iam_user_policy.p="},
		"a code in a successful apply":       {"  + description = \"avoids E94ef\"\nApply complete! Resources: 1 added", ""},
		"a heading inside a box":             {"╷\n│ Error: E94ef\n│ Warning: retried\n│ Error: again\n│   with ibm_container_cluster.c,\n╵\n", "ibm_container_cluster.c=E94ef"},
		"a box inside a box":                 {"╷\n│ Error: failed\n│   with ibm_container_cluster.c,\n│ Output: ╷\n│ │ Error: E94ef\n│ ╵\n╵\n", "ibm_container_cluster.c=E94ef"},
		"a repeat in a debug log":            {"12:00 [ERROR] provider: Error: E94ef\n" + failed("ibm_container_cluster.c", "E94ef"), "ibm_container_cluster.c=E94ef"},
		"a script's error":                   {failed("terraform_data.s3cr3t", "local-exec provisioner error") + "Output: FAILED (E09c0)", "=E09c0"},
		"another provider's login":           {failed(`provider["example.com/hashicorp/vault"]`, "token expired"), "+1"},
		"that in JSON":                       {`{"@level":"error","diagnostic":{"severity":"error","summary":"token expired","snippet":{"context":"provider \"vault\""}}}`, "+1"},
		"IBM's login":                        {failed(`module.a.provider["example.com/ibm-cloud/ibm"].eu`, "token expired"), "=token-expired"},
		"a message at the end of a long log": {strings.Repeat("still creating\n", maxText/4) + "FAILED E09c0", "=E09c0"},
		"a code outside the error":           {"retrying after E09c0\n╷\n│ Error: quota\n│   with ibm_is_vpc.v,\n╵\nE94ef", "ibm_is_vpc.v="},
	} {
		if got := summary(t, tt.log); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestEachTextNamesOnlyItsError(t *testing.T) {
	for _, e := range catalog.CloudErrors() {
		for _, text := range append([]string{e.Code}, e.Texts...) {
			if got := summary(t, "Error: "+text); got != "="+e.Code {
				t.Errorf("%q gives %q", text, got)
			}
		}
	}
}

// The messages are as IBM's services were reported to give them.
func TestReportedMessages(t *testing.T) {
	for message, want := range map[string]string{
		"Error creating authorization policy: The policy wasn't created because an access policy with identical attributes and roles already exists.": "policy_conflict_error",
		"The policy wasn't created because an access policy with identical attributes already exists.":                                                "policy_conflict_error",
		"RoleDoesnotExist: Reader was not found. Valid roles are NONE, ":                                                                              "RoleDoesnotExist",
		"InvalidRequest: The region provided in the KMS key CRN does not provide cross region support.":                                               "bucket-key-region",
		`InvalidArgument: The resource type is missing or the specified value is not valid. Supported value: "key".`:                                  "bucket-key-malformed",
		"[DEBUG] Create volume err The CRN specified in the request is not valid.":                                                                    "volume_crn_invalid",
		"kp.Error: msg='Bad Request: Request requires valid Bluemix-Instance Header containing a valid UUID'":                                         "instance-header-invalid",
		"kp.Error: msg='Conflict: Key could not be deleted: Please see `reasons` for more details (PREV_KEY_DEL_ERR)'":                                "PROTECTED_RESOURCE_ERR",
		"[409, Conflict] Conflict: Instance contains 2 active keys. Remove all keys before de-provisioning":                                           "instance-has-keys",
	} {
		if got := summary(t, "Error: "+message); got != "="+want {
			t.Errorf("%q gives %q", message, got)
		}
	}
}

func TestReadReportsAFailedRead(t *testing.T) {
	if _, err := Read(iotest.ErrReader(io.ErrClosedPipe), nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestReadRefusesAnArchive(t *testing.T) {
	var zipped, gzipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	_, err := archive.Create("apply.log")
	if err := errors.Join(err, archive.Close(), gzip.NewWriter(&gzipped).Close()); err != nil {
		t.Fatal(err)
	}
	for _, r := range []io.Reader{&zipped, &gzipped} {
		if _, err := Read(r, nil); err == nil || !strings.Contains(err.Error(), "archive") {
			t.Errorf("got %v", err)
		}
	}
}

func TestResourceIs(t *testing.T) {
	exact, old := Resource{Address: "module.a.ibm_database.db"}, Resource{Address: "ibm_database.db", InAnyModule: true}
	for address, want := range map[string][2]bool{
		"module.a.ibm_database.db":         {true, true},
		`module.a["x"].ibm_database.db[0]`: {true, true},
		"module.a":                         {true, false},
		"module.b.ibm_database.db":         {false, true},
		"module.a.ibm_database.d":          {false, false},
		"":                                 {false, false},
	} {
		if got := [2]bool{exact.Is(address), old.Is(address)}; got != want {
			t.Errorf("%q: got %v, want %v", address, got, want)
		}
	}
}
