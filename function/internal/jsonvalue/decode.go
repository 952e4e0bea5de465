package jsonvalue

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Decode returns the value that one JSON text describes.
func Decode(w *value.Walk, arg cty.Value) cty.Value {
	var marks value.Marks
	text, ok := value.ToString(marks.Take(arg))
	if !ok {
		w.Failf("expected a string of JSON, but found %s", value.Describe(arg))
	}
	if !text.IsKnown() {
		w.Inspect(arg, &marks)
		return marks.Apply(cty.UnknownVal(typeFromPrefix(text.Range().StringPrefix())))
	}
	d := decoder{w: w}
	return marks.Apply(d.decode(source.Source{Value: text, Secret: marks.Any()}))
}

// typeFromPrefix returns the type of every JSON text that begins with prefix.
func typeFromPrefix(prefix string) cty.Type {
	switch prefix = content(prefix); {
	case prefix == "":
	case prefix[0] == '"':
		return cty.String
	case prefix[0] == 't' || prefix[0] == 'f':
		return cty.Bool
	case prefix[0] == '-' || (prefix[0] >= '0' && prefix[0] <= '9'):
		return cty.Number
	}
	return cty.DynamicPseudoType
}

// content returns text from its first token on.
func content(text string) string {
	return strings.TrimLeft(strings.TrimPrefix(text, byteOrderMark), whitespace)
}
