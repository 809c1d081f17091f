package builtin

import (
	"fmt"
	"math/big"
	"net"
	"strings"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
)

var (
	prefix  = parameter("prefix", cty.String)
	newBits = parameter("newbits", cty.Number)
)

// network reads an octet with leading zeros as decimal, where Go refuses it.
func network(value cty.Value) (*net.IPNet, error) {
	address, size, _ := strings.Cut(value.AsString(), "/")
	groups := strings.Split(address, ":")
	for i, group := range groups {
		parts := strings.Split(group, ".")
		for j := range parts {
			for len(parts[j]) > 1 && parts[j][0] == '0' {
				parts[j] = parts[j][1:]
			}
		}
		groups[i] = strings.Join(parts, ".")
	}
	_, parsed, err := net.ParseCIDR(strings.Join(groups, ":") + "/" + size)
	if err != nil {
		return nil, fmt.Errorf("invalid CIDR expression: invalid CIDR address: %s", value.AsString())
	}
	return parsed, nil
}

func cidrHost(args []cty.Value) (cty.Value, error) {
	var number *big.Int
	if err := gocty.FromCtyValue(args[1], &number); err != nil {
		return cty.NilVal, err
	}
	base, err := network(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	host, err := cidr.HostBig(base, number)
	return cty.StringVal(host.String()), err
}

func cidrNetmask(args []cty.Value) (cty.Value, error) {
	base, err := network(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	if base.IP.To4() == nil {
		return cty.NilVal, fmt.Errorf("IPv6 addresses cannot have a netmask: %s", args[0].AsString())
	}
	return cty.StringVal(net.IP(base.Mask).String()), nil
}

func cidrSubnet(args []cty.Value) (cty.Value, error) {
	var bits int
	if err := gocty.FromCtyValue(args[1], &bits); err != nil {
		return cty.NilVal, err
	}
	var number *big.Int
	if err := gocty.FromCtyValue(args[2], &number); err != nil {
		return cty.NilVal, err
	}
	base, err := network(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	subnet, err := cidr.SubnetBig(base, bits, number)
	if err != nil {
		return cty.NilVal, err
	}
	return cty.StringVal(subnet.String()), nil
}

var cidrSubnets = function.New(&function.Spec{
	Params:   []function.Parameter{prefix},
	VarParam: &newBits,
	Type:     function.StaticReturnType(cty.List(cty.String)),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		base, err := network(args[0])
		if err != nil {
			return cty.NilVal, function.NewArgError(0, err)
		}
		if len(args) == 1 {
			return cty.ListValEmpty(cty.String), nil
		}
		var subnets []cty.Value
		var last *net.IPNet
		for i, bits := range args[1:] {
			if last, err = subnetAfter(last, base, bits); err != nil {
				return cty.NilVal, function.NewArgError(i+1, err)
			}
			subnets = append(subnets, cty.StringVal(last.String()))
		}
		return cty.ListVal(subnets), nil
	},
})

// subnetAfter is the first subnet of base with this many more bits that comes after last, which may be nil.
func subnetAfter(last, base *net.IPNet, extension cty.Value) (*net.IPNet, error) {
	var bits int
	if err := gocty.FromCtyValue(extension, &bits); err != nil {
		return nil, err
	}
	size, width := base.Mask.Size()
	size += bits
	switch {
	case bits < 1:
		return nil, fmt.Errorf("must extend prefix by at least one bit")
	case bits > 32:
		return nil, fmt.Errorf("may not extend prefix by more than 32 bits")
	case size > width:
		family := map[int]string{32: "IPv4", 128: "IPv6"}[width]
		return nil, fmt.Errorf("would extend prefix to %d bits, which is too long for an %s address", size, family)
	case last == nil:
		// Upstream starts from the subnet before the first, and so refuses a prefix that starts at address zero.
		last, _ = cidr.PreviousSubnet(base, size)
	}
	next, wrapped := cidr.NextSubnet(last, size)
	if wrapped || !base.Contains(next.IP) {
		return nil, fmt.Errorf("not enough remaining address space for a subnet with a prefix of %d bits after %s", size, last)
	}
	return next, nil
}
