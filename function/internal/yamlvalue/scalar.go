package yamlvalue

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v4"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
)

// scalar converts a scalar by its tag, which the library has resolved if the text
// gives none.
func (c *converter) scalar(node *yaml.Node) cty.Value {
	text := node.Value
	switch node.Tag {
	case "!!str", "!", "!!timestamp", "!!binary", mergeTag:
		return cty.StringVal(text)
	case nullTag:
		if text == "" || text == "~" || strings.EqualFold(text, "null") {
			return cty.NullVal(cty.DynamicPseudoType)
		}
	case "!!bool":
		if isTrue := strings.EqualFold(text, "true"); isTrue || strings.EqualFold(text, "false") {
			return cty.BoolVal(isTrue)
		}
	case "!!int", "!!float":
		if n, ok := number(node); ok {
			return n
		}
	}
	c.failTag(node)
	return cty.NilVal
}

// number reads the text itself, because the library would round it to 64 bits.
func number(node *yaml.Node) (_ cty.Value, ok bool) {
	text := strings.ReplaceAll(node.Value, "_", "")
	if len(text) > budget.MaxNumberLength {
		failAt(node, fault.Limit, budget.NumberTooLong)
	}
	if !strings.Contains(text, ".") {
		if small, err := strconv.ParseInt(text, 0, 64); err == nil {
			return kind.WholeNumber(small), true
		}
		if large, ok := new(big.Int).SetString(text, 0); ok {
			return cty.NumberVal(new(big.Float).SetPrec(kind.NumberPrecision).SetInt(large)), true
		}
	}
	if node.Tag == "!!int" {
		return cty.NilVal, false
	}
	switch strings.ToLower(text) {
	case ".inf", "+.inf":
		return cty.PositiveInfinity, true
	case "-.inf":
		return cty.NegativeInfinity, true
	case ".nan":
		failAt(node, fault.Syntax, "expected a number, but found NaN, which HCL has no value for")
	}
	n, err := cty.ParseNumberVal(text)
	return n, err == nil
}
