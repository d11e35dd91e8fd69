package catalog_test

import (
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

func TestAttributesHolding(t *testing.T) {
	known, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	// Advice names the first attribute, so it must be the usual one.
	for form, first := range map[catalog.Form]string{
		catalog.InstanceGUID: "guid", catalog.InstanceCRN: "crn", catalog.KeyID: "key_id", catalog.KeyCRN: "crn", catalog.RingName: "key_ring_id",
	} {
		names := known.AttributesHolding(form)
		if i := slices.Index(names, "id"); len(names) == 0 || names[0] != first || (i >= 0 && i != len(names)-1) {
			t.Errorf("%s is held by %q, want %s first and id last", form, names, first)
		}
	}
}
