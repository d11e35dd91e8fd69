package acceptance

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/cli"
	"github.com/kmscheck/kmscheck/internal/fakecloud"
	"github.com/kmscheck/kmscheck/rules"
)

const explainedCode = `
resource "ibm_resource_instance" "kms" {
  service  = "kms"
  location = "eu-de"
}
resource "ibm_kms_key" "root" { instance_id = ibm_resource_instance.kms.guid }
resource "ibm_is_volume" "first" { encryption_key = ibm_kms_key.root.key_id }
module "one" { source = "./disk" }
module "two" { source = "./disk" }
resource "ibm_is_volume" "outside" { encryption_key = var.key }
variable "key" {}
resource "ibm_cos_bucket" "logs" { kms_key_crn = ibm_kms_key.root.crn }
`

const diskModule = `resource "ibm_is_volume" "this" { encryption_key = "aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee" }`

const wrongPolicy = `
resource "ibm_iam_authorization_policy" "cos" {
  source_service_name         = "cloud-object-storage"
  target_service_name         = "kms"
  target_resource_instance_id = ibm_kms_key.root.key_id
  roles                       = ["Reader"]
}`

const dormantFault = `
variable "by_id" {
  type    = bool
  default = false
}
resource "ibm_is_volume" "spare" { encryption_key = var.by_id ? ibm_kms_key.root.key_id : ibm_kms_key.root.crn }`

func failedApply(address, message string) string {
	return "password = s3cr3t\n╷\n│ Error: s3cr3t " + message + "\n│\n│   with " + address + "[\"s3cr3t\"],\n│   on s3cr3t.tf line 1:\n╵\n"
}

func TestExplain(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		log, more    string
		args         []string
		exit         int
		shows, hides []string
	}{
		"a fault that two resources share": {
			log: failedApply("module.two.ibm_is_volume.this", "volume_crn_invalid"), exit: 1,
			shows: []string{"module.two.ibm_is_volume.this failed with volume_crn_invalid", "[wrong-key-crn]", "disk/main.tf:1:", "in other resources"},
			hides: []string{"ibm_is_volume.first", "module.one", "ibm_cos_bucket", "likely"},
		},
		"a notice, with its code": {
			log:   failedApply("ibm_cos_bucket.logs", "ServiceNotAuthorized"),
			shows: []string{"[missing-authorization]", "source_service_name", "If that is not the cause"}, hides: []string{"wrong-key-crn"},
		},
		"a fault in the policy": {
			log: failedApply("ibm_cos_bucket.logs", "ServiceNotAuthorized"), more: wrongPolicy, exit: 1,
			shows: []string{"ibm_iam_authorization_policy.cos", "[wrong-instance-id]"}, hides: []string{"wrong-key-crn"},
		},
		"a value that is not in the code": {
			log:   failedApply("ibm_is_volume.outside", "The CRN specified in the request is not valid."),
			shows: []string{"var.key has no value", "Next, run:\n  kmscheck --live"}, hides: []string{"wrong-key-crn"},
		},
		"that value given": {
			log: failedApply("ibm_is_volume.outside", "volume_crn_invalid"), args: []string{"--var", "key=aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee"},
			exit: 1, shows: []string{"[wrong-key-crn]"},
		},
		"a dormant fault": {
			log: failedApply("ibm_is_volume.spare", "volume_crn_invalid"), more: dormantFault, exit: 1,
			shows: []string{"[wrong-key-crn]", "If that is not the cause"},
		},
		"that fault brought about": {
			log: failedApply("ibm_is_volume.spare", "volume_crn_invalid"), more: dormantFault, args: []string{"--var", "by_id=true"}, exit: 1,
			shows: []string{"[wrong-key-crn]"}, hides: []string{"likely"},
		},
		"no cause in the code": {log: failedApply("ibm_kms_key.root", "Token is expired"), shows: []string{"No cause was found", "IC_API_KEY"}},
		"no resource":          {log: "Error: volume_crn_invalid", exit: 1, shows: []string{"The apply failed", "[wrong-key-crn]"}},
		"an unknown error where there is a fault": {
			log: failedApply("ibm_is_volume.first", "bad request"), exit: 1, shows: []string{"does not know", "[wrong-key-crn]"},
		},
		"an unknown error":  {log: failedApply("ibm_is_vpc.this", "over quota"), shows: []string{"1 error, but no KMS error"}, hides: []string{"ibm_is_vpc"}},
		"no error":          {log: "Apply complete! s3cr3t", shows: []string{"holds no error"}},
		"no log":            {log: "\n", exit: 2, shows: []string{"2>&1"}},
		"no code":           {log: "Error: E94ef", args: []string{"gone"}, exit: 2, shows: []string{"E94ef: Kubernetes", "problem:", "likely causes"}},
		"no config":         {log: "Error: E94ef", args: []string{"--config", "gone"}, exit: 2, shows: []string{"E94ef: Kubernetes", "problem:"}},
		"two uses of stdin": {args: []string{"--plan", "-"}, exit: 2, shows: []string{"name a file"}},
	} {
		w := newWorkspace(t, map[string]string{"main.tf": explainedCode + tt.more, "disk/main.tf": diskModule})
		cloud := fakecloud.New(t)
		w.stdin, w.env = tt.log, append(cloud.Env(), "COLUMNS=500")
		o := w.run(append([]string{"explain", "-"}, tt.args...)...)
		shown := o.stdout + o.stderr
		if o.exit != tt.exit || cloud.Requests() > 0 {
			t.Errorf("%s: exit %d, after %d requests:\n%s", name, o.exit, cloud.Requests(), shown)
		}
		for _, text := range tt.shows {
			if !strings.Contains(shown, text) {
				t.Errorf("%s: lacks %q:\n%s", name, text, shown)
			}
		}
		for _, text := range append(tt.hides, "s3cr3t") {
			if strings.Contains(shown, text) {
				t.Errorf("%s: shows %q:\n%s", name, text, shown)
			}
		}
	}
}

func TestExplainAPastedMessage(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	const message = `Error: s3cr3t {"code":"E09c0","description":"Not authorized"}`
	for _, args := range [][]string{{message}, strings.Fields(message), {"e09C0"}} {
		o := w.run(append([]string{"explain"}, args...)...)
		if o.exit != 0 || !strings.HasPrefix(o.stdout, "E09c0: ") || !strings.Contains(o.stdout, "missing-authorization") || strings.Contains(o.stdout, "s3cr3t") {
			t.Errorf("%q: exit %d:\n%s%s", args, o.exit, o.stdout, o.stderr)
		}
	}
	if o := w.run("explain", "Error: password s3cr3t refused"); o.exit != 2 || strings.Contains(o.stdout+o.stderr, "s3cr3t") {
		t.Errorf("exit %d:\n%s%s", o.exit, o.stdout, o.stderr)
	}
}

func TestExplainARuleFitsTheWidth(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	w.env = []string{"COLUMNS=70"}
	for _, rule := range rules.All() {
		shown := w.run("explain", rule.Name).stdout
		if !strings.HasSuffix(strings.Join(strings.Fields(shown), " "), strings.Join(strings.Fields(rule.Doc), " ")) {
			t.Errorf("the words of %s are not those of its page:\n%s", rule.Name, shown)
		}
		for line := range strings.SplitSeq(shown, "\n") {
			if isCode := strings.HasPrefix(line, "    "); (isCode && !strings.Contains(rule.Doc, line)) || (!isCode && len(line) > 70) {
				t.Errorf("%s has the line %q", rule.Name, line)
			}
		}
		if got, want := strings.Count(shown, "\n- "), strings.Count("\n"+rule.Doc, "\n- "); got != want {
			t.Errorf("%s has %d items, want %d", rule.Name, got, want)
		}
	}
}

func TestExplainKeepsThePipeOpenAfterASignal(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	log, terraform := io.Pipe()
	said, stderr := io.Pipe()
	exit := make(chan int)
	go func() {
		code := cli.Main(ctx, cli.Process{Args: []string{"explain", "-"}, Dir: t.TempDir(), Stdin: log, Stdout: io.Discard, Stderr: stderr})
		log.Close()
		exit <- code
	}()
	first := make([]byte, 200)
	if n, _ := said.Read(first); !strings.Contains(string(first), "waiting for the log to end") {
		t.Errorf("it said %q", first[:n])
	}
	said.Close()
	if _, err := io.WriteString(terraform, "Gracefully shutting down...\n"); err != nil {
		t.Errorf("Terraform could not write: %v", err)
	}
	terraform.Close()
	if code := <-exit; code != 2 {
		t.Errorf("exit %d", code)
	}
}

func TestDocsShowAnExplainedLog(t *testing.T) {
	t.Parallel()
	w := repository(t)
	page := w.doc("docs/explain.md")
	block := func(name string) []int {
		return regexp.MustCompile("(?s)<!-- " + name + " -->\n```text\n(.*?)```").FindStringSubmatchIndex(page)[2:]
	}
	log, explained := block("log"), block("explained")
	example := &workspace{t: t, dir: "../examples/faulty", stdin: page[log[0]:log[1]]}
	w.wantDoc("docs/explain.md", page[:explained[0]]+example.run("explain", "-").stdout+page[explained[1]:])
}

func TestColumnsSetsTheWidth(t *testing.T) {
	t.Parallel()
	for columns, want := range map[string]int{"60": 60, "": 100, "wide": 100, "-1": 100} {
		w := newWorkspace(t, map[string]string{"main.tf": explainedCode, "disk/main.tf": diskModule})
		w.env, w.stdin = []string{"COLUMNS=" + columns}, failedApply("ibm_kms_key.root", "E94ef")
		widest := 0
		for line := range strings.SplitSeq(w.run().stdout+w.run("explain", "-").stdout, "\n") {
			widest = max(widest, len(line))
		}
		if widest > want || widest < want-15 {
			t.Errorf("with COLUMNS=%s the widest line has %d", columns, widest)
		}
	}
}
