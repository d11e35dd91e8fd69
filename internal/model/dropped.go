package model

import "github.com/kmscheck/kmscheck/pkg/hclscan"

// DroppedKey is a key that goes into a module, and would reach a consumer there
// but for a switch that no root variable controls.
type DroppedKey struct {
	Switch hclscan.CallSwitch
	// Input is the module's input that holds the key.
	Input string
	// Key is what the consumer would get with the switch the other way. It is not judged.
	Key *Candidate
}
