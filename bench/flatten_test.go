package bench

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// oneObject returns an object that holds the parameters of all the policies.
func oneObject(b *testing.B, policies []string) cty.Value {
	attrs := vars{}
	for i, parameters := range decodeAll(b, policies).AsValueSlice() {
		attrs["policy-"+strconv.Itoa(i)] = parameters
	}
	return cty.ObjectVal(attrs)
}

// leaves flattens v in the plainest way, for keys that need no escaping beyond
// their dots.
func leaves(into vars, prefix string, v cty.Value) vars {
	for key, attr := range v.AsValueMap() {
		key = prefix + strings.ReplaceAll(key, ".", `\.`)
		if attr.Type().IsObjectType() && attr.LengthInt() > 0 {
			leaves(into, key+".", attr)
		} else {
			into[key] = attr
		}
	}
	return into
}

// countLeaves does no more than fetch every leaf, in go-cty's fastest way.
func countLeaves(v cty.Value) (count int) {
	if !v.Type().IsObjectType() || v.LengthInt() == 0 {
		return 1
	}
	for key := range v.Type().AttributeTypes() {
		count += countLeaves(v.GetAttr(key))
	}
	return count
}

func BenchmarkFlatten(b *testing.B) {
	forPolicies(b, func(b *testing.B, policies []string) {
		all := oneObject(b, policies)
		finished := leaves(vars{}, "", all)
		race(b,
			contender{"ObjectVal", func() (cty.Value, error) { return cty.ObjectVal(finished), nil }},
			contender{"read_and_ObjectVal", func() (cty.Value, error) {
				if countLeaves(all) != len(finished) {
					return cty.NilVal, errors.New("the leaves do not add up")
				}
				return cty.ObjectVal(finished), nil
			}},
			ours(b, "hcl", `flattenobjects(all)`, vars{"all": all}),
			contender{"direct", func() (cty.Value, error) { return function.FlattenObjects(all, function.FlattenOptions{}) }},
			ordinary(function.FlattenObjectsFunc, all),
		)
		ours(b, "unflatten", `unflattenobjects(flat)`, vars{"flat": cty.ObjectVal(finished)}).time(b, all.RawEquals)
	})
}

func BenchmarkFlattenEach(b *testing.B) {
	const nestedFor = `merge([for p, parameters in all : {
		for name, parameter in parameters : "${p}.${name}" => { keys = [p, name], value = parameter }
	}]...)`
	forPolicies(b, func(b *testing.B, policies []string) {
		all, pattern := oneObject(b, policies), cty.StringVal("*.*")
		v := vars{"all": all}
		race(b,
			goCty(b, "go-cty", nestedFor, v),
			ours(b, "hcl", `flatteneach(all, "*.*")`, v),
			contender{"direct", func() (cty.Value, error) { return function.FlattenEach(all, pattern, function.EachOptions{}) }},
			ordinary(function.FlattenEachFunc, all, pattern),
		)
	})
}
