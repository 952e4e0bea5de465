package main

import (
	"bytes"
	"encoding/json"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// jsonOutput is one output of terraform output -json, plus Unknown.
type jsonOutput struct {
	Sensitive bool                    `json:"sensitive"`
	Unknown   bool                    `json:"unknown,omitempty"`
	Type      cty.Type                `json:"type"`
	Value     ctyjson.SimpleJSONValue `json:"value"`
}

// printJSON writes the results by name, or one alone if it has no name. If hiding
// is true, a type names no key that its value does not show.
func printJSON(results []result, hiding bool) ([]byte, hcl.Diagnostics) {
	outputs := map[string]jsonOutput{}
	for _, r := range results {
		v := forJSON(r.value, hiding)
		outputs[r.name] = jsonOutput{
			Sensitive: r.sensitive,
			Unknown:   r.unknown,
			Type:      v.Type(),
			Value:     ctyjson.SimpleJSONValue{Value: v},
		}
	}

	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	var err error
	if only, ok := outputs[""]; ok {
		err = encoder.Encode(only)
	} else {
		err = encoder.Encode(outputs)
	}
	if err != nil {
		return nil, hcl.Diagnostics{safeErrorAt(nil, "Cannot write JSON", "%s.", err)}
	}
	return text.Bytes(), nil
}

// forJSON puts a null in place of each sensitive or unknown part of v, and
// readies its numbers. Types carry no marks, so that of a null, an unknown or an
// empty collection may be a secret's, as in tomap({ a = sensitive({ k = 1 }), b = null }).
func forJSON(v cty.Value, hiding bool) cty.Value {
	ty := v.Type()
	noContent := v.IsMarked() || !v.IsKnown() || v.IsNull()
	switch {
	case noContent && hiding && revealsKeys(ty):
		return cty.NullVal(cty.DynamicPseudoType)
	case noContent:
		return cty.NullVal(ty)
	case ty.IsPrimitiveType():
		return forPrinting(v)
	case v.LengthInt() == 0 && (!hiding || !revealsKeys(ty)):
		return v
	}

	// A collection stays one unless that would change or lose an element.
	// In a set, the nulls that replace unknown values could collapse into one.
	mayLoseElements := ty.IsSetType() && !v.IsWhollyKnown()
	staysCollection := ty.IsCollectionType() && v.LengthInt() > 0 && !mayLoseElements
	attrs := map[string]cty.Value{}
	var elements []cty.Value
	for key, child := range v.Elements() {
		child = forJSON(child, hiding)
		staysCollection = staysCollection && child.Type().Equals(ty.ElementType())
		if hasKeys(v) {
			attrs[key.AsString()] = child
		} else {
			elements = append(elements, child)
		}
	}
	switch {
	case staysCollection && ty.IsMapType():
		return cty.MapVal(attrs)
	case staysCollection && ty.IsListType():
		return cty.ListVal(elements)
	case staysCollection:
		return cty.SetVal(elements)
	case hasKeys(v):
		return cty.ObjectVal(attrs)
	}
	return cty.TupleVal(elements)
}

// revealsKeys reports whether a type spells out the keys or the length of its
// values.
func revealsKeys(ty cty.Type) bool {
	if ty.IsCollectionType() {
		return revealsKeys(ty.ElementType())
	}
	return ty.IsObjectType() || ty.IsTupleType()
}
