package credential

import (
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	someGUID = "8a1b2c3d-4e5f-4a6b-8c7d-9e0f1a2b3c4d"
	someCRN  = "crn:v1:bluemix:public:secrets-manager:eu-de:a/0123456789abcdef0123456789abcdef:" + someGUID + ":secret:" + someGUID
)

func TestMaskHidesCredentials(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		`secret_access_key = "4711"`,
		`access_key_id = "4711"`,
		`ibmcloud_api_key = "$4711"`,
		`adminPassword = "é\"4711"`,
		`logdna_ingestion_key = "4711"`,
		`client_secret = "4711aaaa-4e5f-4a6b-8c7d-9e0f1a2b3c4d"`,
		`pin = 4711`,
		`{"a": 1, "db-pass": "4711"}`,
		`token = base64encode("4711")`,
		`token = var.a ? "x" : "${var.b}4711"`,
		`token = "cut short 4711`,
		"\ufeffcredentials = {\r\n  a = [\r\n    \"4711\",\r\n  ]\r\n}",
		"private_key = <<EOT\nx\n4711\nEOT\n",
		"variable \"api_key\" {\n  default = \"4711\"\n}",
		"json = <<EOT\n{\"password\": \"4711\"}\nEOT\n",
		`json = "{\"apikey\":\"4711\"}"`,
		`# password = "4711"`,
		`url = "postgres://admin:4711@host/db"`,
		`value = "xK4711pQ7rT2mZ9vB4nL6wY8cH3j"`,
	} {
		if got := Mask(text); strings.Contains(got, "4711") || utf8.RuneCountInString(got) != utf8.RuneCountInString(text) {
			t.Errorf("%q is masked as %q", text, got)
		}
	}
}

func TestMaskKeepsTheRest(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		``, `}])`, `key = "root"`, `kms_key = "root"`, `key_name = "root"`, `bypass = "x"`,
		`disk_key = "` + someGUID + `"`,
		`secret_crn = "` + someCRN + `"`,
		`account_id = "0123456789abcdef0123456789abcdef"`,
		`secrets_manager_kms_key_crn = "a name"`,
		`cos_key = split(":", module.kms.keys["cos.root"].crn)[9]`,
		`password = "${var.password}"`,
		`a = { token = var.token, name = "x" }`,
		"token = var.token # from CI\nname = \"x\"",
		"credentials = [var.a]\nname = \"x\"",
		`resource "ibm_kms_key" "my_key" { key_name = "x" }`,
		`role = "crn:v1:bluemix:public:iam::::serviceRole:Reader"`,
	} {
		if got := Mask(text); got != text {
			t.Errorf("%q is masked as %q", text, got)
		}
	}
}
