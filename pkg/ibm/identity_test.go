package ibm

import (
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/fakecloud"
)

func TestCheckIdentity(t *testing.T) {
	t.Parallel()
	type block = map[string]string
	const own, differs = fakecloud.APIKey, "provider block"
	cloud := fakecloud.New(t)
	for _, test := range []struct {
		env   string
		block block
		want  string
	}{
		{"", nil, ""},
		{"", block{"ibmcloud_api_key": own}, ""},
		{"", block{"ibmcloud_api_key": own, "bluemix_api_key": "secret"}, ""},
		{"", block{"iam_token": "secret"}, ""},
		{"", block{"ibmcloud_api_key": "secret"}, differs},
		{"", block{"bluemix_api_key": "secret"}, differs},
		{"", block{"iam_profile_id": "secret"}, differs},
		{"", block{"iam_profile_name": "secret"}, differs},
		{"IC_IAM_PROFILE_ID=p", block{"iam_profile_id": "p"}, ""},
		{"IC_IAM_PROFILE_NAME=p IC_ACCOUNT_ID=a", block{"iam_profile_name": "p", "ibmcloud_account_id": "b"}, differs},
		{"IC_API_KEY= IC_IAM_TOKEN=t", block{"iam_token": "Bearer t"}, ""},
		{"IC_API_KEY= IC_IAM_TOKEN=t", block{"ibmcloud_api_key": "secret"}, differs},
		{"IC_API_KEY= TF_VAR_ibmcloud_api_key=" + own, block{"ibmcloud_api_key": own}, ""},
		{"IC_API_KEY= TF_VAR_ibmcloud_api_key=" + own, block{"iam_token": "secret"}, differs},
		{"TF_VAR_ibmcloud_api_key=" + own, nil, ""},
		{"TF_VAR_ibmcloud_api_key=secret", nil, "IC_API_KEY and TF_VAR_ibmcloud_api_key hold different"},
		{"IBMCLOUD_API_KEY=secret", nil, "IC_API_KEY and IBMCLOUD_API_KEY hold different"},
	} {
		err := connect(t, cloud.Env(strings.Fields(test.env)...)).CheckIdentity(test.block)
		if test.want != "" {
			wantUnchecked(t, err, test.want)
		} else if err != nil {
			t.Errorf("%q with %v: %v", test.env, test.block, err)
		}
	}
	wantRequests(t, cloud, 0)
}
