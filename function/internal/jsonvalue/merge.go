package jsonvalue

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// Merge returns the shallow merge of the objects in some JSON texts. It reads
// them from last to first, so that it builds only the values that win.
func Merge(b *budget.Budget, sources *source.List) cty.Value {
	d := Decoder{Budget: b}
	texts := sources.All()
	unknown := slices.ContainsFunc(texts, func(text source.Source) bool { return !text.Value.IsKnown() })

	attrs := map[string]cty.Value{}
	read := func(d *Decoder) {
		if unknown {
			d.raw()
			return
		}
		winners := map[string]cty.Value{}
		d.members(winners, attrs)
		maps.Copy(attrs, winners)
	}
	seen := make(map[string]struct{}, min(len(texts), 1024)) // an earlier copy of a text cannot win
	for n := len(texts) - 1; n >= 0; n-- {
		text := &texts[n]
		if text.Value.IsNull() || !text.Value.IsKnown() {
			continue
		}
		caught := fault.Catch(func() {
			before := len(seen)
			if seen[text.Value.AsString()] = struct{}{}; len(seen) == before {
				b.SpendBytes(len(text.Value.AsString()))
			} else {
				d.runObject(text.Value.AsString(), text.Secret, read)
			}
		})
		if caught != nil {
			d.checkAll(sources, n)
			sources.Read(n, caught.Raise)
		}
	}
	if unknown {
		return sources.Marks.Apply(cty.DynamicVal)
	}
	return sources.Marks.Apply(cty.ObjectVal(attrs))
}

// checkAll fails on the first text with bad syntax, up to number last.
func (d *Decoder) checkAll(sources *source.List, last int) {
	// Token by token, so that nesting meets our limit and not jsontext's.
	check := func(d *Decoder) {
		for d.token(); d.tokens.StackDepth() > 0; {
			d.token()
		}
	}
	for n, text := range sources.All()[:last+1] {
		if !text.Value.IsNull() && text.Value.IsKnown() {
			sources.Read(n, func() { d.runObject(text.Value.AsString(), text.Secret, check) })
		}
	}
}

// DecodeObject is Decode for a text that must hold an object, and repeat no key. It
// returns null for one that is blank or says null.
func (d *Decoder) DecodeObject(text string, secret bool) cty.Value {
	d.strict, d.result = true, cty.NullVal(cty.DynamicPseudoType)
	d.runObject(text, secret, func(d *Decoder) { d.result = d.value() })
	return d.result
}

// runObject is run for a text that must hold an object, or nothing to merge.
func (d *Decoder) runObject(text string, secret bool, read func(*Decoder)) {
	switch rest := content(text); {
	case rest == "":
		d.Budget.SpendBytes(len(text))
	case rest[0] == '{':
		d.run(text, secret, read)
	case d.Decode(text, secret).IsNull():
	case secret:
		d.failAt(len(d.text)-len(rest), fault.Argument, "expected a JSON object")
	default:
		d.failAt(len(d.text)-len(rest), fault.Argument, "expected a JSON object, but found %s", kind.Describe(d.result))
	}
}
