package merge

import (
	"math"

	"github.com/agext/levenshtein"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

const allowAdditions = `a rule with additions = "allow"`

// failAddedKey reports a key of a later object that a baseline lacks.
func (f *fold) failAddedKey(base *baseline, later *item, key string) {
	secret := base.isUnderMark() || later.isUnderMark()
	var candidates []string
	if !secret {
		for candidate := range f.call.Read.Attrs(base.object.value) {
			candidates = append(candidates, candidate)
		}
	}
	f.call.At.Enter(paths.Key(key, secret))
	added := later.attr(key, cty.NilVal)
	advice, args := f.suggest(key, candidates, "one of its keys")
	args = append([]any{f.mention(&added), f.sources.Mention(int(base.source))}, args...)
	fault.Raise(fault.Mismatch, "source %s has a key that source %s lacks: "+advice, args...)
}

// failAddedElement reports an element of a later list whose key a baseline lacks.
func (f *fold) failAddedElement(base *baseline, added *item) {
	key := base.policy.Key
	name, isShown := f.keys.Describe(key, added.value)
	isShown = isShown && !added.secret
	var candidates []string
	if isShown && !base.isUnderMark() {
		for i := range base.list.Len() {
			if candidate, ok := f.keys.Describe(key, base.list.At(i)); ok {
				candidates = append(candidates, candidate)
			}
		}
	}
	advice, adviceArgs := f.suggest(name, candidates, "one of its elements")
	args := []any{f.mention(added), fault.Text{Text: name, Secret: !isShown}, f.sources.Mention(int(base.source))}
	fault.Raise(fault.Mismatch, "source %s has an element with the key %s, which source %s lacks: "+advice, append(args, adviceArgs...)...)
}

// suggest returns the end of a message, and its arguments. It names the candidate that is
// nearest to what was given, or else gives a general expectation.
func (f *fold) suggest(given string, candidates []string, otherwise string) (format string, args []any) {
	// Only a careful run is reported, so the first need not spend the time.
	if len(candidates) == 0 || !f.call.Careful {
		return "expected " + otherwise + ", or " + allowAdditions, nil
	}
	return "expected " + otherwise + ", of which %s is the nearest, or " + allowAdditions, []any{fault.Quote(nearest(given, candidates))}
}

// nearest returns the first of the candidates that take the fewest edits to become a text.
func nearest(text string, candidates []string) (best string) {
	// The time grows with the product of the lengths, and an error shows no more than this.
	shorten := func(s string) string { return s[:min(len(s), fault.MaxRunes)] }
	fewest := math.MaxInt
	for _, candidate := range candidates {
		edits := levenshtein.Distance(shorten(text), shorten(candidate), nil)
		if edits < fewest {
			fewest = edits
			best = candidate
		}
	}
	return best
}
