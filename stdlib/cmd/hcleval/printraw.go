package main

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// printRaw writes one string, number or bool as it is, with no final newline.
func printRaw(results []result) ([]byte, hcl.Diagnostics) {
	if len(results) != 1 {
		return nil, cannotPrintRaw("There are %d outputs. Choose one value with -e.", len(results))
	}
	v := results[0].value
	switch {
	case v.ContainsMarked():
		return nil, cannotPrintRaw("It is sensitive. Pass -show-sensitive to print it.")
	case results[0].unknown:
		return nil, cannotPrintRaw("It is not known yet.")
	case v.IsNull() || !v.Type().IsPrimitiveType():
		return nil, cannotPrintRaw("Expected a string, a number or a bool. Use yamlencode or jsonencode for anything else.")
	case v.Type() == cty.String:
		return []byte(v.AsString()), nil
	}
	return literal(v), nil
}

func cannotPrintRaw(format string, args ...any) hcl.Diagnostics {
	return hcl.Diagnostics{safeErrorAt(nil, "Cannot print a raw value", format, args...)}
}
