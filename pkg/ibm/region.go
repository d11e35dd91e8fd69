package ibm

import (
	"net/url"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog/regions"
)

// IsRegion reports whether text has the shape of a region's name, such as
// eu-de. IBM keeps adding regions, so there is no list.
func IsRegion(text string) bool {
	geography, place, ok := strings.Cut(text, "-")
	return ok && len(geography) == 2 && len(place) >= 2 && len(place) <= 7 &&
		strings.Trim(geography+place, "abcdefghijklmnopqrstuvwxyz") == ""
}

// ZoneRegion is the region of a VPC zone such as eu-de-1, or empty.
func ZoneRegion(zone string) string {
	if region, ok := strings.CutSuffix(strings.TrimRight(zone, "0123456789"), "-"); ok && IsRegion(region) {
		return region
	}
	return ""
}

// DatacenterRegions lists the regions that a classic data center such as fra02
// counts as part of: the one that manages it, and any in the same city.
func DatacenterRegions(datacenter string) []string {
	return regions.OfCity(strings.TrimRight(strings.ToLower(datacenter), "0123456789"))
}

// GeographyRegion is the region whose Key Protect serves a cross-region
// location (us, eu or ap), or empty.
func GeographyRegion(geography string) string { return regions.OfGeography(geography) }

// EndpointRegion is the region in the URL of a Key Protect or Hyper Protect
// endpoint, or empty if it is no such URL.
func EndpointRegion(endpoint string) string {
	if !strings.Contains(endpoint, "://") {
		endpoint = "https://" + endpoint
	}
	u, err := url.Parse(endpoint)
	if err != nil {
		return ""
	}
	labels := strings.Split(strings.ToLower(u.Hostname()), ".")
	for i := 1; i < len(labels); i++ {
		domain := strings.Join(labels[i+1:], ".")
		if IsKMS(labels[i]) && IsRegion(labels[i-1]) && (domain == "cloud.ibm.com" || domain == "appdomain.cloud") {
			return labels[i-1]
		}
	}
	return ""
}
