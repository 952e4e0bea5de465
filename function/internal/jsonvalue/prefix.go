package jsonvalue

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// TypeFromPrefix returns the type of every JSON text that begins with prefix.
func TypeFromPrefix(prefix string) cty.Type {
	prefix = content(prefix)
	switch {
	case prefix == "":
		// Any value could follow.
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
