package ibm

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
)

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestInstance(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	added := cloud.AddInstance(fakecloud.Instance{Name: "keys", Region: "eu-de", State: "removed", AllowedNetwork: "private-only", ResourceGroupID: "group"})
	foreign := cloud.AddInstance(fakecloud.Instance{Account: "other"})
	c := connect(t, cloud.Env())

	got, err := c.Instance(t.Context(), strings.ToUpper(added.GUID))
	must(t, err)
	crn, _ := ParseCRN(added.CRN())
	wantEqual(t, got, Instance{added.GUID, "keys", crn, "group", "removed", "private-only", cloud.URL, cloud.URL})

	_, err = c.Instance(t.Context(), absentID)
	wantEqual(t, err, ErrNotFound)
	_, err = c.Instance(t.Context(), foreign.GUID)
	wantUnchecked(t, err, "Viewer")
	_, err = c.Instance(t.Context(), added.CRN())
	wantUnchecked(t, err, "GUID")
}

func TestInstanceReplies(t *testing.T) {
	t.Parallel()
	const crn = "crn:v1:bluemix:public:kms:eu-de:a/acct:" + absentID + "::"
	other := strings.ReplaceAll(crn, "8000", "9000")
	for _, test := range []struct {
		status     int
		body, want string
	}{
		{200, `{"crn": "` + crn + `", "state": "active"}`, crn},
		{200, `{"id": "` + crn + `", "state": "active", "extensions": {"endpoints": 1}}`, crn},
		{200, `{"guid": "` + absentID + `", "state": "active", "sub_type": "kms", "region_id": "eu-de", "account_id": "acct"}`, crn},
		{410, `{"message": "gone", "status_code": 410, "transaction_id": "t"}`, "not found"},
		{404, `{"error_code": "RC-NotFound"}`, "not found"},
		{404, `{"message": "no Route matched with those values"}`, "HTTP 404"},
		{404, `{"message": "Not Found", "status_code": 404}`, "HTTP 404"},
		{410, `{}`, "HTTP 410"},
		{200, `{"crn": "` + crn + `"}`, "malformed"},
		{200, `{"guid": "` + absentID + `", "state": "active"}`, "malformed"},
		{200, `{"crn": "` + other + `", "state": "active"}`, "malformed"},
		{200, `{"guid": "` + absentID + `", "crn": "` + other + `", "state": "active"}`, "malformed"},
		{200, `{"state": 1}`, "malformed"},
		{200, `null`, "malformed"},
		{200, ``, "malformed"},
		{200, `<html>secret</html>`, "malformed"},
		{404, `<html>secret</html>`, "HTTP 404"},
		{404, ``, "HTTP 404"},
		{400, `{"errors": []}`, "HTTP 400"},
	} {
		t.Run(fmt.Sprint(test.status, test.body), func(t *testing.T) {
			cloud := fakecloud.New(t)
			cloud.Inject(fakecloud.GetInstance, 1, fakecloud.Reply(test.status, test.body))
			in, err := connect(t, cloud.Env()).Instance(t.Context(), absentID)
			switch test.want {
			case crn:
				must(t, err)
				wantEqual(t, in.CRN.String(), crn)
			case "not found":
				wantEqual(t, err, ErrNotFound)
			default:
				wantUnchecked(t, err, test.want)
			}
		})
	}
}

func TestInstancesNamedPagesAndPrimes(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	cloud.AddInstance(fakecloud.Instance{Name: "other"})
	for range instancePageSize + 1 {
		cloud.AddInstance(fakecloud.Instance{Name: "a & b"})
	}
	c := connect(t, cloud.Env())
	found, err := c.InstancesNamed(t.Context(), "a & b")
	must(t, err)
	wantEqual(t, len(found), instancePageSize+1)
	in, err := c.Instance(t.Context(), found[instancePageSize].GUID)
	must(t, err)
	wantEqual(t, in, found[instancePageSize])
	wantRequests(t, cloud, 2, fakecloud.ListInstances, fakecloud.GetInstance)

	found, err = c.InstancesNamed(t.Context(), "absent")
	must(t, err)
	wantEqual(t, len(found), 0)
}

func TestBrokenListsAreNotEmptyLists(t *testing.T) {
	t.Parallel()
	fullPage := `{"resources": [` + strings.Repeat(`{"id": "k", "state": 1, "extractable": false},`, kmsPageSize) + `{"id": "l", "state": 5}]}`
	for i, test := range []struct {
		call fakecloud.Call
		body string
	}{
		{fakecloud.ListInstances, `{}`},
		{fakecloud.ListInstances, `{"resources": [null]}`},
		{fakecloud.ListInstances, `{"resources": [{"name": "x"}]}`},
		{fakecloud.ListInstances, `{"resources": [], "next_url": "/v2/resource_instances"}`},
		{fakecloud.ListInstances, `{"resources": [], "next_url": "/v2/resource_instances?start=again"}`},
		{fakecloud.ListKeys, `{}`},
		{fakecloud.ListKeys, `{"metadata": {"collectionTotal": 2}}`},
		{fakecloud.ListKeys, `{"resources": [{"id": "k"}]}`},
		{fakecloud.ListKeys, fullPage},
		{fakecloud.ListKeyRings, `{}`},
		{fakecloud.ListKeyRings, `{"resources": []}`},
		{fakecloud.ListKeyRings, `{"resources": [{}]}`},
		{fakecloud.ListRegistrations, `{}`},
		{fakecloud.ListRegistrations, `{"resources": [{}]}`},
		{fakecloud.ListPolicies, `{}`},
		{fakecloud.ListPolicies, `{"policies": [], "next": {"start": "again"}}`},
	} {
		t.Run(fmt.Sprint(i, test.call), func(t *testing.T) {
			cloud := fakecloud.New(t)
			in, ids := addKMS(cloud, fakecloud.Instance{}, 1)
			cloud.Inject(test.call, fakecloud.Always, fakecloud.Reply(200, test.body))
			c := connect(t, cloud.Env())
			_, instancesErr := c.InstancesNamed(t.Context(), "x")
			_, keysErr := c.Keys(t.Context(), in)
			_, policiesErr := c.Authorizations(t.Context(), fakecloud.Account)
			_, ringsErr := c.KeyRings(t.Context(), in)
			_, registrationsErr := c.Registrations(t.Context(), in, ids[0])
			wantUnchecked(t, errors.Join(instancesErr, keysErr, policiesErr, ringsErr, registrationsErr), "malformed")
		})
	}
}

func TestKey(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	added := cloud.AddInstance(fakecloud.Instance{Service: HyperProtect})
	expires := time.Date(2040, 1, 2, 3, 4, 5, 0, time.UTC)
	key := cloud.AddKey(added, fakecloud.Key{Name: "n", Ring: "r", Aliases: []string{"main"}, Standard: true, State: fakecloud.Disabled, Expires: expires})
	// Without the override, the instance's own endpoint is used.
	c := connect(t, cloud.Env(kmsEndpointVar+"="))
	in, err := c.Instance(t.Context(), added.GUID)
	must(t, err)

	for _, name := range []string{"main", key.ID, strings.ToUpper(key.ID)} {
		got, err := c.Key(t.Context(), in, name)
		must(t, err)
		wantEqual(t, got, Key{key.ID, "n", "r", []string{"main"}, true, KeySuspended, expires, false, false})
	}
	for _, text := range []string{"", key.ID + "#", key.ID + "?", "../keys/" + key.ID, key.CRN} {
		_, err := c.Key(t.Context(), in, text)
		wantUnchecked(t, err, "key ID or an alias")
	}
	wantRequests(t, cloud, 1, fakecloud.GetKey)

	_, err = c.Key(t.Context(), in, absentID)
	wantEqual(t, err, ErrNotFound)
	in.CRN.Service = "cloud-object-storage"
	_, err = c.Keys(t.Context(), in)
	wantUnchecked(t, err, "only in a Key Protect")
}

func TestKeyReplies(t *testing.T) {
	t.Parallel()
	one := func(fields string) string { return `{"resources": [{` + fields + `}]}` }
	for _, test := range []struct {
		status     int
		body, want string
	}{
		{200, one(`"state": 1, "extractable": false`), "is active"},
		{200, one(`"state": 0, "extractable": false`), "is pre-active"},
		{200, one(`"state": 2, "extractable": false`), "is disabled"},
		{200, one(`"state": 3, "extractable": false`), "is expired"},
		{200, one(`"state": 5`), "is deleted"},
		{200, one(`"deleted": true`), "is deleted"},
		{410, one(`"errorMsg": "Gone", "reasons": [{"code": "KEY_DELETED_ERR"}]`), "is deleted"},
		{404, one(`"errorMsg": "Not Found"`), "not found"},
		{404, one(`"reasons": [{"code": "ANOTHER_ERR"}]`), "HTTP 404"},
		{404, `{"message": "no route"}`, "HTTP 404"},
		{404, `<html>secret errorMsg</html>`, "HTTP 404"},
		{410, `<html>secret</html>`, "HTTP 410"},
		{200, one(`"extractable": false`), "malformed"},
		{200, one(`"state": 1`), "malformed"},
		{200, one(`"state": 4, "extractable": false`), "malformed"},
		{200, one(`"state": 1, "extractable": false, "expirationDate": "secret"`), "malformed"},
		{200, one(`"state": 1, "extractable": false, "id": "another"`), "malformed"},
		{200, one(`"state": 1, "extractable": false, "crn": "crn:v1:bluemix:public:kms:us-south:a/a:another:key:k"`), "malformed"},
		{200, `{"resources": []}`, "malformed"},
		{200, `{"metadata": {}}`, "malformed"},
		{204, ``, "malformed"},
	} {
		t.Run(fmt.Sprint(test.status, test.body), func(t *testing.T) {
			cloud := fakecloud.New(t)
			in, _ := addKMS(cloud, fakecloud.Instance{}, 0)
			cloud.Inject(fakecloud.GetKey, 1, fakecloud.Reply(test.status, test.body))
			key, err := connect(t, cloud.Env()).Key(t.Context(), in, absentID)
			switch state, found := strings.CutPrefix(test.want, "is "); {
			case found:
				must(t, err)
				wantEqual(t, key.State.String(), state)
				wantEqual(t, key.ID, absentID)
			case test.want == "not found":
				wantEqual(t, err, ErrNotFound)
			default:
				wantUnchecked(t, err, test.want)
			}
		})
	}
}

func TestKeysPagesAndPrimes(t *testing.T) {
	t.Parallel()
	for count, pages := range map[int]int{0: 1, kmsPageSize: 2, kmsPageSize + 1: 2} {
		cloud := fakecloud.New(t)
		in, ids := addKMS(cloud, fakecloud.Instance{}, count)
		c := connect(t, cloud.Env())
		keys, err := c.Keys(t.Context(), in)
		must(t, err)
		wantEqual(t, len(keys), count)
		must(t, askAll(t.Context(), c, in, ids)...)
		wantRequests(t, cloud, pages, fakecloud.ListKeys, fakecloud.GetKey)
	}
}

func TestAuthorizations(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	for range policyPageSize {
		cloud.AddPolicy(fakecloud.Policy{Deleted: true})
	}
	added := cloud.AddPolicy(fakecloud.Policy{
		Subject:  map[string]string{"serviceName": "containers-kubernetes"},
		Resource: map[string]string{"serviceName": "kms", "keyRing": "prod-*"},
		Roles:    []string{"Reader", "Authorization Delegator"},
	})
	got, err := connect(t, cloud.Env()).Authorizations(t.Context(), fakecloud.Account)
	must(t, err)
	resource := map[string]string{"accountId": fakecloud.Account, "serviceName": "kms", "keyRing": "*"}
	wantEqual(t, got, []Authorization{{added.ID, added.Subject, resource, added.Roles, true}})
	wantRequests(t, cloud, 2, fakecloud.ListPolicies)
}

func TestAuthorizationReplies(t *testing.T) {
	t.Parallel()
	const custom = "crn:v1:bluemix:public:kms::a/acct::customRole:Mine"
	group := func(test string) string {
		return `"subject": {"attributes": [{"key": "resourceGroupId", ` + test + `}]}`
	}
	none, anyGroup := map[string]string{}, map[string]string{"resourceGroupId": "*"}
	for fields, want := range map[string]Authorization{
		`"id": "p"`: {ID: "p", Subject: none},
		group(`"operator": "stringExists", "value": true`):                 {Subject: anyGroup},
		group(`"operator": "stringExists", "value": false`):                {Subject: anyGroup, Conditional: true},
		group(`"operator": "stringEqualsAnyOf", "value": ["a"]`):           {Subject: anyGroup, Conditional: true},
		`"rule": {"key": "k", "operator": "stringEquals", "value": "v"}`:   {Subject: none, Conditional: true},
		`"resource": {"tags": [{"key": "env", "value": "dev"}]}`:           {Subject: none, Conditional: true},
		`"control": {"grant": {"roles": [{"role_id": "` + custom + `"}]}}`: {Subject: none, Roles: []string{custom}},
	} {
		cloud := fakecloud.New(t)
		cloud.Inject(fakecloud.ListPolicies, 1, fakecloud.Reply(200, `{"policies": [{`+fields+`}]}`))
		got, err := connect(t, cloud.Env()).Authorizations(t.Context(), fakecloud.Account)
		must(t, err)
		want.Resource = none
		wantEqual(t, got, []Authorization{want})
	}
}

func TestDualAuthorization(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	added := cloud.AddInstance(fakecloud.Instance{})
	want := map[string][2]bool{
		cloud.AddKey(added, fakecloud.Key{}).ID:                                                                {false, false},
		cloud.AddKey(added, fakecloud.Key{DualAuth: true}).ID:                                                  {true, false},
		cloud.AddKey(added, fakecloud.Key{DualAuth: true, SetForDeletionUntil: time.Now().Add(time.Hour)}).ID:  {true, true},
		cloud.AddKey(added, fakecloud.Key{DualAuth: true, SetForDeletionUntil: time.Now().Add(-time.Hour)}).ID: {true, false},
	}
	keys, err := connect(t, cloud.Env()).Keys(t.Context(), Instance{GUID: added.GUID})
	must(t, err)
	got := map[string][2]bool{}
	for _, key := range keys {
		got[key.ID] = [2]bool{key.DualAuthorization, key.SetForDeletion}
	}
	wantEqual(t, got, want)
}

func TestRegistrations(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	added := cloud.AddInstance(fakecloud.Instance{})
	var stored []fakecloud.Registration
	var want []Registration
	for i := range kmsPageSize + 1 {
		crn := fmt.Sprint("crn:v1:bluemix:public:cloud-object-storage:global:a/acct:guid:bucket:b", i)
		stored = append(stored, fakecloud.Registration{CRN: crn, PreventKeyDeletion: i == 1})
		want = append(want, Registration{ResourceCRN: crn, PreventsDeletion: i == 1})
	}
	used, unused := cloud.AddKey(added, fakecloud.Key{Registrations: stored}), cloud.AddKey(added, fakecloud.Key{})
	c, in := connect(t, cloud.Env()), Instance{GUID: added.GUID}

	got, err := c.Registrations(t.Context(), in, used.ID)
	must(t, err)
	wantEqual(t, got, want)
	got, err = c.Registrations(t.Context(), in, unused.ID)
	must(t, err)
	wantEqual(t, len(got), 0)
	_, err = c.Registrations(t.Context(), in, absentID)
	wantEqual(t, err, ErrNotFound)
	for _, text := range []string{"", used.ID + "#"} {
		_, err = c.Registrations(t.Context(), in, text)
		wantUnchecked(t, err, "key ID")
	}
	wantRequests(t, cloud, 4, fakecloud.ListRegistrations)
}

func TestKeyRings(t *testing.T) {
	t.Parallel()
	cloud := fakecloud.New(t)
	var names []string
	for i := range kmsPageSize {
		names = append(names, fmt.Sprintf("ring-%03d", i))
	}
	in, _ := addKMS(cloud, fakecloud.Instance{Rings: names}, 0)
	closed, _ := addKMS(cloud, fakecloud.Instance{NoReader: true}, 0)
	c := connect(t, cloud.Env())

	got, err := c.KeyRings(t.Context(), in)
	must(t, err)
	wantEqual(t, got, append([]string{"default"}, names...))
	_, err = c.KeyRings(t.Context(), closed)
	wantUnchecked(t, err, "Reader")
}
