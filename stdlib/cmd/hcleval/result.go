package main

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
)

// result is a value that is fit to print.
type result struct {
	name               string // empty for the expression of -e
	value              cty.Value
	sensitive, unknown bool // in some part
}

// A few lines of HCL can make a value that would take years to print.
const (
	maxDepth          = 1000
	maxValues         = 5_000_000
	maxBinaryExponent = 33_220 // about 1e10000
)

func newResult(name string, v cty.Value) (result, error) {
	r := result{name: name, value: v}
	values := 0
	err := cty.Walk(v, func(path cty.Path, part cty.Value) (deeper bool, _ error) {
		switch values++; {
		case values > maxValues:
			return false, errors.New("holds more than the limit of 5,000,000 values")
		case len(path) > maxDepth:
			return false, errors.New("is nested deeper than the limit of 1,000 levels")
		case part.IsMarked():
			r.sensitive = true
			return false, nil
		case !part.IsKnown():
			r.unknown = true
		case part.Type() == cty.Number && !part.IsNull():
			n := part.AsBigFloat()
			if exponent := n.MantExp(nil); n.IsInf() || max(exponent, -exponent) > maxBinaryExponent {
				return false, errors.New("holds a number that is infinite, or beyond the limit of 10,000 digits")
			}
		}
		return true, nil
	})
	return r, err
}

func hasKeys(v cty.Value) bool { return v.Type().IsObjectType() || v.Type().IsMapType() }
