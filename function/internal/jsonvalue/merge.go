package jsonvalue

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// Merge returns the shallow merge of the objects in some JSON texts. It reads
// them from last to first, so that it builds only the values that win.
func Merge(c *call.Call, sources *source.List) cty.Value {
	d := Decoder{Budget: &c.Budget}
	texts := sources.All()
	if c.Careful { // of several bad texts, an error names the first
		d.checkAll(sources)
		c.Budget.NextStage()
	}
	allKnown := !slices.ContainsFunc(texts, func(text source.Source) bool { return !text.Value.IsKnown() })

	attrs := map[string]cty.Value{}
	addWinners := func(d *Decoder) {
		if !allKnown { // the result will be unknown, but a bad text is still an error
			d.raw()
			return
		}
		winners := map[string]cty.Value{}
		d.members(winners, attrs)
		maps.Copy(attrs, winners)
	}
	seen := make(map[string]struct{}, min(len(texts), 1024))
	for n := len(texts) - 1; n >= 0; n-- {
		if !isText(&texts[n]) {
			continue
		}
		text := texts[n].Value.AsString()
		// Comparing the sizes saves hashing the text a second time.
		distinct := len(seen)
		seen[text] = struct{}{}
		sources.Read(n, func() {
			if len(seen) == distinct { // an earlier copy of a text cannot win
				c.Budget.SpendBytes(len(text))
			} else {
				d.runObject(text, texts[n].Secret, addWinners)
			}
		})
	}
	if !allKnown {
		return sources.Marks.Apply(cty.DynamicVal)
	}
	return sources.Marks.Apply(cty.ObjectVal(attrs))
}

func isText(s *source.Source) bool { return s.Value.IsKnown() && !s.Value.IsNull() }

// checkAll fails on the first text with bad syntax.
func (d *Decoder) checkAll(sources *source.List) {
	// It goes token by token, so that nesting meets our limit and not jsontext's.
	check := func(d *Decoder) {
		d.token()
		for d.tokens.StackDepth() > 0 {
			d.token()
		}
	}
	for n, text := range sources.All() {
		if isText(&text) {
			sources.Read(n, func() { d.runObject(text.Value.AsString(), text.Secret, check) })
		}
	}
}

// DecodeObject is Decode for a text that must hold an object, and repeat no key. It
// returns null for one that is blank or says null.
func (d *Decoder) DecodeObject(text string, secret bool) cty.Value {
	d.strict = true
	d.result = cty.NullVal(cty.DynamicPseudoType)
	d.runObject(text, secret, func(d *Decoder) { d.result = d.value() })
	return d.result
}

// runObject is run for a text that must hold an object, or nothing to merge.
func (d *Decoder) runObject(text string, secret bool, read func(*Decoder)) {
	rest := content(text)
	if rest == "" {
		d.Budget.SpendBytes(len(text))
		return
	}
	if rest[0] == '{' {
		d.run(text, secret, read)
		return
	}
	other := d.Decode(text, secret)
	start := len(d.text) - len(rest)
	switch {
	case other.IsNull():
	case secret:
		d.failAt(start, fault.Argument, "expected a JSON object")
	default:
		d.failAt(start, fault.Argument, "expected a JSON object, but found %s", kind.Describe(other))
	}
}
