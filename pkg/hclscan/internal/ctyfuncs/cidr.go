package ctyfuncs

import (
	"errors"
	"math/big"
	"net"
	"regexp"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
)

// Terraform reads 010 in an IPv4 address as ten, which Go's parser refuses.
var leadingZeros = regexp.MustCompile(`(^|\.)0+(\d)`)

func parseNetwork(text string) (*net.IPNet, error) {
	_, network, err := net.ParseCIDR(leadingZeros.ReplaceAllString(text, "$1$2"))
	return network, err
}

// onNetwork describes a function whose first argument is an address prefix.
func onNetwork(result cty.Type, run func(*net.IPNet, []cty.Value) (cty.Value, error), more ...cty.Type) *function.Spec {
	return specOf(result, func(args []cty.Value) (cty.Value, error) {
		network, err := parseNetwork(args[0].AsString())
		if err != nil {
			return cty.NilVal, err
		}
		return run(network, args[1:])
	}, append([]cty.Type{cty.String}, more...)...)
}

// CIDRHost is cidrhost.
func CIDRHost() function.Function {
	return function.New(onNetwork(cty.String, func(network *net.IPNet, args []cty.Value) (cty.Value, error) {
		var number big.Int
		if err := gocty.FromCtyValue(args[0], &number); err != nil {
			return cty.NilVal, err
		}
		host, err := cidr.HostBig(network, &number)
		return cty.StringVal(host.String()), err
	}, cty.Number))
}

// CIDRNetmask is cidrnetmask.
func CIDRNetmask() function.Function {
	return function.New(onNetwork(cty.String, func(network *net.IPNet, _ []cty.Value) (cty.Value, error) {
		if network.IP.To4() == nil {
			return cty.NilVal, errors.New("only IPv4 has netmasks")
		}
		return cty.StringVal(net.IP(network.Mask).String()), nil
	}))
}

// CIDRSubnet is cidrsubnet.
func CIDRSubnet() function.Function {
	return function.New(onNetwork(cty.String, func(network *net.IPNet, args []cty.Value) (cty.Value, error) {
		var bits int
		var number big.Int
		if err := errors.Join(gocty.FromCtyValue(args[0], &bits), gocty.FromCtyValue(args[1], &number)); err != nil {
			return cty.NilVal, err
		}
		subnet, err := cidr.SubnetBig(network, bits, &number)
		return cty.StringVal(subnet.String()), err
	}, cty.Number, cty.Number))
}

// CIDRSubnets is cidrsubnets.
func CIDRSubnets() function.Function {
	spec := onNetwork(cty.List(cty.String), consecutiveSubnets)
	spec.VarParam = &function.Parameter{Type: cty.Number}
	return function.New(spec)
}

func consecutiveSubnets(network *net.IPNet, extensions []cty.Value) (cty.Value, error) {
	if len(extensions) == 0 {
		return cty.ListValEmpty(cty.String), nil
	}
	length, longest := network.Mask.Size()
	var subnets []cty.Value
	var last *net.IPNet
	for _, extension := range extensions {
		var bits int
		if err := gocty.FromCtyValue(extension, &bits); err != nil || bits < 1 || bits > longest-length {
			return cty.NilVal, errors.New("the prefix cannot be extended by that many bits")
		}
		wrapped := false
		if last == nil {
			last = &net.IPNet{IP: network.IP, Mask: net.CIDRMask(length+bits, longest)}
		} else {
			last, wrapped = cidr.NextSubnet(last, length+bits)
		}
		if wrapped || !network.Contains(last.IP) {
			return cty.NilVal, errors.New("the prefix has no room left")
		}
		subnets = append(subnets, cty.StringVal(last.String()))
	}
	return cty.ListVal(subnets), nil
}

// CIDRContains is cidrcontains.
func CIDRContains() function.Function {
	return function.New(onNetwork(cty.Bool, func(network *net.IPNet, args []cty.Value) (cty.Value, error) {
		first := net.ParseIP(leadingZeros.ReplaceAllString(args[0].AsString(), "$1$2"))
		last := first
		if first == nil {
			inner, err := parseNetwork(args[0].AsString())
			if err != nil {
				return cty.NilVal, err
			}
			first, last = cidr.AddressRange(inner)
		}
		if (first.To4() == nil) != (network.IP.To4() == nil) {
			return cty.NilVal, errors.New("the address families differ")
		}
		return cty.BoolVal(network.Contains(first) && network.Contains(last)), nil
	}, cty.String))
}
