package jsonvalue

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Merge returns the shallow merge of the objects in some JSON texts. It reads
// them from last to first, so that it builds only the values that win.
func Merge(w *value.Walk, texts source.Sources) cty.Value {
	d := decoder{w: w}
	unknown := slices.ContainsFunc(texts.List, func(text source.Source) bool { return !text.Value.IsKnown() })
	if unknown || w.Careful() {
		for _, text := range texts.List {
			d.runObject(text, (*decoder).check)
		}
	}
	if unknown {
		return texts.Marks.Apply(cty.DynamicVal)
	}

	attrs := map[string]cty.Value{}
	addWinners := func(d *decoder) {
		winners := map[string]cty.Value{}
		d.members(winners, attrs)
		maps.Copy(attrs, winners)
	}
	for _, text := range slices.Backward(texts.List) {
		d.runObject(text, addWinners)
	}
	return texts.Marks.Apply(cty.ObjectVal(attrs))
}

// runObject is run for a text that must hold an object, or nothing to merge.
func (d *decoder) runObject(text source.Source, read func(*decoder)) {
	if text.Value.IsNull() || !text.Value.IsKnown() {
		return
	}
	switch rest := content(text.Value.AsString()); {
	case rest == "":
		d.w.SpendBytes(len(text.Value.AsString()))
	case rest[0] == '{':
		d.run(text, read)
	case !d.decode(text).IsNull():
		message := "expected a JSON object"
		if !text.Secret {
			message += ", but found " + value.Describe(d.result)
		}
		d.failAt(len(d.text)-len(rest), message)
	}
}

// check reads an object for its syntax alone.
func (d *decoder) check() {
	if !d.w.Careful() {
		d.raw()
		return
	}
	// Token by token, so that nesting meets our limit and not jsontext's.
	for d.token(); d.tokens.StackDepth() > 0; {
		d.token()
	}
}
