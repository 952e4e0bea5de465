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

// printJSON writes the results by name, or one alone if it has no name.
func printJSON(results []result) ([]byte, hcl.Diagnostics) {
	outputs := map[string]jsonOutput{}
	for _, r := range results {
		v := forJSON(r.value)
		outputs[r.name] = jsonOutput{Sensitive: r.sensitive, Unknown: r.unknown, Type: v.Type(), Value: ctyjson.SimpleJSONValue{Value: v}}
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
		return nil, hcl.Diagnostics{errorAt(nil, "Cannot write JSON", "%s.", err)}
	}
	return text.Bytes(), nil
}

// forJSON puts a null in place of each sensitive or unknown part of v, and
// readies its numbers.
func forJSON(v cty.Value) cty.Value {
	ty := v.Type()
	switch {
	case v.IsMarked() && revealsKeys(ty):
		return cty.NullVal(cty.DynamicPseudoType)
	case v.IsMarked() || !v.IsKnown():
		return cty.NullVal(ty)
	case v.IsNull() || ty.IsPrimitiveType() || v.LengthInt() == 0:
		return forPrinting(v)
	}

	// A collection stays one unless that would change or lose an element.
	fits := ty.IsCollectionType() && (!ty.IsSetType() || v.IsWhollyKnown())
	attrs := map[string]cty.Value{}
	var elements []cty.Value
	for key, child := range v.Elements() {
		child = forJSON(child)
		fits = fits && child.Type().Equals(ty.ElementType())
		if hasKeys(v) {
			attrs[key.AsString()] = child
		} else {
			elements = append(elements, child)
		}
	}
	switch {
	case fits && ty.IsMapType():
		return cty.MapVal(attrs)
	case fits && ty.IsListType():
		return cty.ListVal(elements)
	case fits:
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
