package jsonvalue

import (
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
		for i := range texts.List {
			d.check(&texts.List[i])
		}
	}
	if unknown {
		return texts.Marks.Apply(cty.DynamicVal)
	}

	attrs := map[string]cty.Value{}
	for i := len(texts.List) - 1; i >= 0; i-- {
		if d.startObject(&texts.List[i]) {
			d.readMembers(attrs)
			d.finish()
			d.moveMembers(0, attrs)
		}
	}
	return texts.Marks.Apply(cty.ObjectVal(attrs))
}

// startObject begins on a text, and returns false if it has nothing to merge.
func (d *decoder) startObject(text *source.Source) bool {
	if text.Value.IsNull() || !text.Value.IsKnown() {
		return false
	}
	d.start(text)
	rest := content(text.Value.AsString())
	switch {
	case rest == "":
		return false
	case rest[0] == '{':
		return true
	}
	found := d.value()
	d.finish()
	if !found.IsNull() {
		message := "expected a JSON object"
		if !text.Secret {
			message += ", but found " + value.Describe(found)
		}
		d.failAt(len(d.text)-len(rest), message)
	}
	return false
}

// check fails if a text is not one that could be merged.
func (d *decoder) check(text *source.Source) {
	if !d.startObject(text) {
		return
	}
	if d.w.Careful() {
		// Token by token, so that nesting meets our limit and not jsontext's.
		for d.token(); d.tokens.StackDepth() > 0; {
			d.token()
		}
	} else {
		d.raw()
	}
	d.finish()
}
