package ibm_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// TestRealAccount reads from IBM Cloud. Its variables are its own, so that
// everyday credentials never switch it on.
func TestRealAccount(t *testing.T) {
	apiKey, guid, keyID := os.Getenv("KMSCHECK_TEST_API_KEY"), os.Getenv("KMSCHECK_TEST_INSTANCE"), os.Getenv("KMSCHECK_TEST_ROOT_KEY")
	if apiKey == "" || guid == "" || keyID == "" {
		t.Skip("set KMSCHECK_TEST_API_KEY, KMSCHECK_TEST_INSTANCE and KMSCHECK_TEST_ROOT_KEY to test against IBM Cloud")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	client, err := ibm.NewClient(append(os.Environ(), "IC_API_KEY="+apiKey), ".")
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()

	in, err := client.Instance(ctx, guid)
	if err != nil || !ibm.IsKMS(in.CRN.Service) || in.State != "active" {
		t.Fatalf("Instance = %+v, %v; want an active KMS", in, err)
	}
	if account, err := client.Account(ctx); err != nil || account != in.CRN.Account() {
		t.Errorf("Account = %q, %v; want %q", account, err, in.CRN.Account())
	}
	if named, err := client.InstancesNamed(ctx, in.Name); err != nil || len(named) == 0 {
		t.Errorf("InstancesNamed = %v, %v; want the instance", named, err)
	}
	if key, err := client.Key(ctx, in, keyID); err != nil || key.Standard || key.State != ibm.KeyActive {
		t.Errorf("Key = %+v, %v; want an active root key", key, err)
	}
	if _, err := client.Key(ctx, in, "00000000-0000-4000-8000-000000000000"); !errors.Is(err, ibm.ErrNotFound) {
		t.Errorf("an absent key gives %v, want ErrNotFound", err)
	}
	if keys, err := client.Keys(ctx, in); err != nil || len(keys) == 0 {
		t.Errorf("Keys = %v, %v; want the key", keys, err)
	}
	if _, err := client.Registrations(ctx, in, keyID); err != nil {
		t.Errorf("Registrations: %v", err)
	}
	if rings, err := client.KeyRings(ctx, in); err != nil || !slices.Contains(rings, "default") {
		t.Errorf("KeyRings = %v, %v; want the default ring", rings, err)
	}
	if _, err := client.Authorizations(ctx, in.CRN.Account()); err != nil {
		t.Errorf("Authorizations: %v", err)
	}
}
