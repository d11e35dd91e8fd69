// Package regions is the part of the catalog that says where IBM Cloud is. It
// is a package of its own, in JSON, so that the cloud client need not import HCL.
package regions

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
)

//go:embed regions.json
var text []byte

type file struct {
	ProviderDefault string              `json:"provider_default"`
	Regions         []string            `json:"regions"`
	Geographies     map[string]string   `json:"geographies"`
	Cities          map[string][]string `json:"cities"`
}

// facts panics on a fault: the file is embedded, and tests decode it.
var facts = sync.OnceValue(func() (f file) {
	if err := json.Unmarshal(text, &f); err != nil {
		panic(fmt.Sprintf("regions.json is faulty: %v", err))
	}
	return f
})

// ProviderDefault is the region that IBM's provider uses if none is set.
func ProviderDefault() string { return facts().ProviderDefault }

// Known lists what a CRN's region is known to be. IBM keeps adding to them.
func Known() []string { return slices.Clone(facts().Regions) }

// OfGeography is the region whose Key Protect serves a cross-region location, or empty.
func OfGeography(geography string) string { return facts().Geographies[geography] }

// OfCity lists the regions of the classic data centers with a prefix such as fra.
func OfCity(city string) []string { return slices.Clone(facts().Cities[city]) }
