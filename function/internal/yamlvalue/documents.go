// Package yamlvalue reads YAML text into cty values. The library parses, and says
// which plain scalars are nulls, bools and numbers. Everything else keeps its text.
package yamlvalue

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v4"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/position"
)

// Options say how scalars are read.
type Options struct {
	// KeepTags makes a scalar with an unknown tag a string such as "!env PW".
	KeepTags bool
	// YesNo reads the words that YAML 1.1 has for true and false as bools.
	YesNo bool
}

// Documents returns the documents of a text that are not empty. If secret is true,
// a fault quotes none of it.
func Documents(c *call.Call, text string, secret bool, options Options) cty.Value {
	var documents []cty.Value
	reader := converter{call: c, secret: secret, options: options}
	for _, v := range reader.documents(text) {
		documents = append(documents, v)
	}
	return cty.TupleVal(documents)
}

// Object returns the object that is the one document of a text, or null if there is
// no document or it is null. Unless positions is nil, it gets that of the document.
func Object(c *call.Call, text string, secret bool, options Options, positions *position.Builder) cty.Value {
	reader := converter{call: c, secret: secret, options: options, positions: positions}
	object := cty.NullVal(cty.DynamicPseudoType)
	found := false
	for node, v := range reader.documents(text) {
		switch {
		case found:
			failAt(node, fault.Argument,
				"expected one YAML document, but here is another: yamldocuments gives them all, as a list of sources")
		case v.IsNull() || v.Type().IsObjectType():
			object = v
			found = true
		case secret:
			failAt(node, fault.Argument, "expected a YAML mapping")
		default:
			failAt(node, fault.Argument, "expected a YAML mapping, but found %s", kind.Describe(v))
		}
	}
	return object
}

// documents yields the root node and the value of each document that is not empty.
func (c *converter) documents(text string) iter.Seq2[*yaml.Node, cty.Value] {
	return func(yield func(*yaml.Node, cty.Value) bool) {
		c.call.Budget.SpendBytes(len(text))
		checkSize(text)
		loader, err := yaml.NewLoader(strings.NewReader(text))
		for err == nil {
			var document yaml.Node
			err = loader.Load(&document)
			if err != nil || isEmpty(&document) {
				continue
			}
			root := document.Content[0]
			v := c.value(root, 0)
			if !yield(root, v) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			c.failSyntax(text, err)
		}
	}
}

// isEmpty reports whether nothing is written in a document. One that says "null" is
// not empty.
func isEmpty(document *yaml.Node) bool {
	if len(document.Content) == 0 {
		return true
	}
	root := document.Content[0]
	return root.Kind == yaml.ScalarNode && root.Tag == nullTag && root.Value == ""
}

// failSyntax reports an error from the library, whose messages may quote the text.
func (c *converter) failSyntax(text string, err error) {
	line, column := 1, 1
	cause := err.Error()
	contextLine := 0 // where the thing that failed began
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		contextLine = load.ContextMark.Line
		cause = load.Message
		line, column = load.Mark.Line, load.Mark.Column
		if line == 0 {
			// The library gave only an offset.
			line, column = fault.Position(text, load.Mark.Index)
		}
	}
	switch {
	case strings.Contains(cause, "max depth"):
		fault.RaiseAt(line, column, fault.Limit, budget.TooDeep)
	case cause == "found character that cannot start any token":
		cause += ", such as a tab in the indentation"
	case cause == "found incompatible YAML document":
		cause = "the parser takes no %YAML directive but that for 1.1: remove the line, which changes nothing here"
	case startsWithByteOrderMark(text, line) || startsWithByteOrderMark(text, contextLine):
		cause = strayByteOrderMark
	case c.secret:
		cause = fault.TextHidden
	}
	fault.RaiseAt(line, column, fault.Syntax, "invalid YAML: %s", cause)
}

const byteOrderMark = "\ufeff"

// strayByteOrderMark is the cause where files were joined. The library skips the mark
// at the start of a text, and takes any other for part of a word.
const strayByteOrderMark = "there is a byte order mark inside the text: remove it, or pass each file as a source of its own"

// startsWithByteOrderMark reports whether the line with the given number starts with
// a byte order mark. The first line never counts, since one is allowed there.
func startsWithByteOrderMark(text string, line int) bool {
	number := 0
	for content := range strings.Lines(text) {
		number++
		if number == line {
			return line > 1 && strings.HasPrefix(content, byteOrderMark)
		}
	}
	return false
}

func failAt(node *yaml.Node, class fault.Kind, format string, args ...any) {
	fault.RaiseAt(node.Line, node.Column, class, format, args...)
}
