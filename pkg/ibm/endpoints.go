package ibm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog/regions"
)

// Each is a variable, and a key of the endpoints file.
const (
	iamEndpointVar        = "IBMCLOUD_IAM_API_ENDPOINT"
	controllerEndpointVar = "IBMCLOUD_RESOURCE_CONTROLLER_API_ENDPOINT"
	kmsEndpointVar        = "IBMCLOUD_KP_API_ENDPOINT"
)

type visibility string

const (
	visibilityPublic  visibility = "public"
	visibilityPrivate visibility = "private"
	visibilityBoth    visibility = "public-and-private"
)

var regionLabel = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// endpoints are base URLs, without a trailing slash.
type endpoints struct {
	visibility      visibility
	iam, controller string
	// kms, if set, serves every instance; kmsByRegion is from the endpoints file.
	kms         string
	kmsByRegion map[string]string
	// overrides are all the URLs above that the user chose.
	overrides []*url.URL
}

// endpointsFile nests variable name, visibility and region.
type endpointsFile map[string]map[visibility]map[string]string

func readEndpoints(env environment) (endpoints, error) {
	chosen := env.first("IC_VISIBILITY", "IBMCLOUD_VISIBILITY")
	e := endpoints{visibility: cmp.Or(visibility(chosen.value), visibilityPublic), kmsByRegion: map[string]string{}}
	if !slices.Contains([]visibility{visibilityPublic, visibilityPrivate, visibilityBoth}, e.visibility) {
		return endpoints{}, fmt.Errorf("%s must be public, private or public-and-private", chosen.name)
	}
	region := cmp.Or(env.first("IC_REGION", "IBMCLOUD_REGION", "BM_REGION", "BLUEMIX_REGION").value, regions.ProviderDefault())
	file, err := readEndpointsFile(env)
	if err != nil {
		return endpoints{}, err
	}

	// override keeps the first error, to be returned below.
	override := func(s setting) string {
		if s.value == "" {
			return ""
		}
		u, ok := parseBaseURL(s.value)
		if !ok {
			err = cmp.Or(err, fmt.Errorf("%s must be a URL such as https://host, with no user name or query", s.name))
			return ""
		}
		e.overrides = append(e.overrides, u)
		return u.String()
	}
	inFile := func(name string) map[string]string {
		if e.visibility == visibilityBoth {
			return nil // as in the provider
		}
		return file[name][e.visibility]
	}
	entry := func(name, region string) setting {
		return setting{name + " in the endpoints file", inFile(name)[region]}
	}
	resolve := func(name string) string { return override(cmp.Or(env.first(name), entry(name, region))) }

	e.iam = cmp.Or(resolve(iamEndpointVar), defaultIAM(e.visibility, region))
	e.controller = cmp.Or(resolve(controllerEndpointVar), defaultController(e.visibility, region))
	e.kms = override(env.first(kmsEndpointVar))
	for _, region := range slices.Sorted(maps.Keys(inFile(kmsEndpointVar))) {
		e.kmsByRegion[region] = override(entry(kmsEndpointVar, region))
	}
	return e, err
}

func readEndpointsFile(env environment) (endpointsFile, error) {
	path := env.first("IBMCLOUD_ENDPOINTS_FILE_PATH", "IC_ENDPOINTS_FILE_PATH")
	if path.value == "" {
		return nil, nil
	}
	data, err := env.readFile(path)
	if err != nil {
		return nil, err
	}
	var file endpointsFile
	if json.Unmarshal(data, &file) != nil {
		return nil, fmt.Errorf(`%s names %s, which is not JSON of the form {"VARIABLE": {"VISIBILITY": {"REGION": "URL"}}}`, path.name, path.value)
	}
	return file, nil
}

// parseBaseURL drops the paths that users write but the SDKs append.
func parseBaseURL(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" {
		return nil, false
	}
	path := strings.TrimRight(u.Path, "/")
	for _, suffix := range []string{"/api/v2/keys", "/api/v2", "/identity/token"} {
		path = strings.TrimSuffix(path, suffix)
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: path}, true
}

func hasPrivatePlatformHosts(region string) bool { return region == "us-south" || region == "us-east" }

func defaultIAM(v visibility, region string) string {
	switch {
	case v == visibilityPublic:
		return "https://iam.cloud.ibm.com"
	case hasPrivatePlatformHosts(region):
		return "https://private." + region + ".iam.cloud.ibm.com"
	}
	return "https://private.iam.cloud.ibm.com"
}

func defaultController(v visibility, region string) string {
	switch {
	case v != visibilityPublic && hasPrivatePlatformHosts(region):
		return "https://private." + region + ".resource-controller.cloud.ibm.com"
	case v == visibilityPrivate:
		return "https://private.us-south.resource-controller.cloud.ibm.com"
	}
	return "https://resource-controller.cloud.ibm.com"
}

// forInstance finds the API that holds an instance's keys. Whether that host
// may have the token is for the transport to say.
func (e endpoints) forInstance(in Instance) (string, error) {
	if e.kms != "" {
		return e.kms, nil
	}
	region := in.CRN.Region
	// A Dedicated instance has a host of its own, named after its GUID.
	shared := in.CRN.Service == KeyProtect && !strings.Contains(in.PublicEndpoint+in.PrivateEndpoint, "//"+in.GUID+".")
	if base := e.kmsByRegion[region]; shared && base != "" {
		return base, nil
	}

	public, private := in.PublicEndpoint, in.PrivateEndpoint
	if public == "" && private == "" && shared && regionLabel.MatchString(region) {
		public, private = "https://"+region+".kms.cloud.ibm.com", "https://private."+region+".kms.cloud.ibm.com"
	}
	base := private
	switch e.visibility {
	case visibilityPublic:
		base = cmp.Or(public, private)
	case visibilityBoth:
		base = cmp.Or(private, public)
	}
	u, ok := parseBaseURL(base)
	if !ok {
		return "", errors.New("the instance lists no usable endpoint for this network; set " + kmsEndpointVar)
	}
	return u.String(), nil
}
