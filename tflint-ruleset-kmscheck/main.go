// Command tflint-ruleset-kmscheck runs kmscheck's offline rules inside tflint.
package main

import "github.com/terraform-linters/tflint-plugin-sdk/plugin"

// version is set by a release.
var version string

func main() {
	plugin.Serve(&plugin.ServeOpts{RuleSet: newRuleSet()})
}
