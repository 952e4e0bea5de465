package main

import (
	"errors"
	"math/big"
	"strconv"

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

// fullPrecision is that of a number that go-cty parses, in bits.
const fullPrecision = 512

// walk visits the parts of v, without going into marked ones.
func walk(v cty.Value, visit func(part cty.Value) error) error {
	values := 0
	return cty.Walk(v, func(path cty.Path, part cty.Value) (deeper bool, _ error) {
		values++
		switch {
		case values > maxValues:
			return false, errors.New("holds more than the limit of 5,000,000 values")
		case len(path) > maxDepth:
			return false, errors.New("is nested deeper than the limit of 1,000 levels")
		}
		return !part.IsMarked(), visit(part)
	})
}

// newResult notes whether v has sensitive or unknown parts. Its error says why v is
// too large to print, as the rest of a sentence that starts with "it".
func newResult(name string, v cty.Value) (result, error) {
	r := result{name: name, value: v}
	err := walk(v, func(part cty.Value) error {
		switch {
		case part.IsMarked():
			r.sensitive = true
		case !part.IsKnown():
			r.unknown = true
		case part.Type() == cty.Number && !part.IsNull():
			n := part.AsBigFloat()
			exponent := n.MantExp(nil)
			if n.IsInf() || max(exponent, -exponent) > maxBinaryExponent {
				return errors.New("holds a number that is infinite, or beyond the limit of 10,000 digits")
			}
		}
		return nil
	})
	return r, err
}

// revealed returns the result without its marks. It still counts as sensitive.
func (r result) revealed() (result, error) {
	v, _ := r.value.UnmarkDeep()
	shown, err := newResult(r.name, v)
	shown.sensitive = r.sensitive
	return shown, err
}

// forPrinting returns a primitive at the precision that go-cty prints it best.
// It prints only as many digits as the precision calls for, which rounds the
// result of pow(2, 70), and it takes ten times as long at full precision.
func forPrinting(v cty.Value) cty.Value {
	if v.Type() != cty.Number || v.IsNull() {
		return v
	}
	n := v.AsBigFloat()
	if whole, accuracy := n.Int64(); accuracy == big.Exact {
		return cty.NumberIntVal(whole)
	}
	if n.IsInt() {
		return cty.NumberVal(n.SetPrec(max(n.Prec(), fullPrecision)))
	}
	// A float64 will do if its shortest decimal form reads back as the same number.
	short, _ := n.Float64()
	reparsed := cty.MustParseNumberVal(strconv.FormatFloat(short, 'g', -1, 64))
	if reparsed.AsBigFloat().Cmp(n) == 0 {
		return cty.NumberFloatVal(short)
	}
	return v
}

func hasKeys(v cty.Value) bool { return v.Type().IsObjectType() || v.Type().IsMapType() }
