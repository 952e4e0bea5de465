package main

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// printRaw writes one string, number or bool as it is, with no final newline.
func printRaw(results []result) ([]byte, hcl.Diagnostics) {
	var problem string
	switch {
	case len(results) != 1:
		problem = fmt.Sprintf("There are %d outputs. Choose one value with -e.", len(results))
	case results[0].value.ContainsMarked():
		problem = "It is sensitive. Pass -show-sensitive to print it."
	case results[0].unknown:
		problem = "It is not known yet."
	case results[0].value.IsNull() || !results[0].value.Type().IsPrimitiveType():
		problem = "Expected a string, a number or a bool. Use yamlencode or jsonencode for anything else."
	case results[0].value.Type() == cty.String:
		return []byte(results[0].value.AsString()), nil
	default:
		return literal(results[0].value), nil
	}
	return nil, hcl.Diagnostics{safeErrorAt(nil, "Cannot print a raw value", "%s", problem)}
}
