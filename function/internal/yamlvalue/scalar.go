package yamlvalue

import (
	"math/big"
	"regexp"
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
	if c.options.YesNo && (node.Style == 0 || node.Tag == "!!bool") {
		if meaning, isBool := yesNo[text]; isBool && node.Tag != "!" {
			return cty.BoolVal(meaning)
		}
	}
	switch node.Tag {
	case "!!str", "!", "!!timestamp", "!!binary", mergeTag:
		checkByteOrderMark(node)
		return cty.StringVal(text)
	case nullTag:
		if text == "" || text == "~" || strings.EqualFold(text, "null") {
			return cty.NullVal(cty.DynamicPseudoType)
		}
	case "!!bool":
		isTrue := strings.EqualFold(text, "true")
		if isTrue || strings.EqualFold(text, "false") {
			return cty.BoolVal(isTrue)
		}
	case "!!int", "!!float":
		isPlain := node.Style&yaml.TaggedStyle == 0
		if isPlain && isIdentifier(text) {
			return cty.StringVal(text)
		}
		if n, ok := number(node); ok {
			return n
		}
	}
	if !c.options.KeepTags || isStandardTag(node.Tag) {
		c.failTag(node)
	}
	if text == "" {
		return cty.StringVal(node.Tag)
	}
	return cty.StringVal(node.Tag + " " + text)
}

// yesNo holds the spellings that Helm and Kubernetes take for bools, beside true and false.
var yesNo = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

// isStandardTag reports whether a tag is one that we can give a meaning to.
func isStandardTag(tag string) bool {
	switch tag {
	case "!", "!!str", "!!int", "!!float", "!!bool", nullTag, "!!timestamp", "!!binary", mergeTag, "!!map", "!!seq":
		return true
	}
	return false
}

// checkByteOrderMark fails if the library has taken one for part of a plain scalar.
// YAML allows that only in quotes, and a key with one would silently be another key.
func checkByteOrderMark(node *yaml.Node) {
	if node.Style == 0 && strings.Contains(node.Value, byteOrderMark) {
		failAt(node, fault.Syntax, strayByteOrderMark)
	}
}

// isIdentifier reports whether a text that the library takes for a number is more
// likely an account, a postcode or a date. The library also follows YAML 1.1, and Go.
// Of its spellings, these are the ones that the core schema of YAML 1.2 lacks, and those
// that would lose a leading zero.
func isIdentifier(text string) bool {
	if strings.Contains(text, "_") || hasLeadingZero(text) {
		return true
	}
	unsigned := strings.TrimLeft(text, "+-")
	if len(unsigned) < 2 || unsigned[0] != '0' {
		return false
	}
	switch unsigned[1] {
	case 'x', 'o':
		return unsigned != text
	case 'X', 'O', 'b', 'B':
		return true
	}
	return false
}

var fileMode = regexp.MustCompile(`^0[0-7]{3}$`)

// hasLeadingZero reports whether a number has a zero before another digit, and is not a
// file mode, which everyone means to be octal.
func hasLeadingZero(text string) bool {
	digits := strings.TrimLeft(text, "+-")
	if len(digits) < 2 || digits[0] != '0' || digits[1] < '0' || digits[1] > '9' {
		return false
	}
	return !fileMode.MatchString(text)
}

// number reads the text itself, because the library would round it to 64 bits.
func number(node *yaml.Node) (_ cty.Value, ok bool) {
	text := strings.ReplaceAll(node.Value, "_", "")
	if len(text) > budget.MaxNumberLength {
		failAt(node, fault.Limit, budget.NumberTooLong)
	}
	if !strings.Contains(text, ".") {
		if hasLeadingZero(text) { // only a tag can have asked for this
			failAt(node, fault.Syntax, "a number with a leading zero may be octal or decimal: start it with 0o, or remove the zero")
		}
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
