package function_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/function"
)

// Characters that combine with the one before: two accents, a stroke that turns
// "=" into "≠", and a Hangul vowel that joins the consonant U+1100.
var combining = []string{"\u0301", "\u0323", "\u0338", "\u1161"}

func (g gen) word(pieces ...string) (word string) {
	for range g.upTo(3) {
		word += pick(g, pieces...)
	}
	return word
}

// awkwardTree returns nested objects and tuples whose keys invite misreading.
func (g gen) awkwardTree(depth int, separator string) cty.Value {
	pieces := append([]string{separator, separator, string([]rune(separator)[:1]), "e", ".", "_", "0", "1", "[", "]", "[0]", `\`}, combining...)
	attrs := map[string]cty.Value{}
	for range 1 + g.upTo(2) {
		child := g.leaf()
		if depth > 0 && !g.oneIn(4) {
			child = g.awkwardTree(depth-1, separator)
			child = pick(g, child, child, tuple(child, g.leaf()), tuple(tuple(child)), cty.EmptyTupleVal, cty.EmptyObjectVal)
		}
		attrs[cty.NormalizeString(g.word(pieces...))] = child
	}
	return cty.ObjectVal(attrs)
}

// hasListLikeObject reports whether v holds an object with the keys 0 to n-1.
func hasListLikeObject(v cty.Value) bool {
	for path, part := range cty.DeepValues(v) {
		if ty := part.Type(); len(path) > 0 && ty.IsObjectType() && ty.HasAttribute("0") {
			return true
		}
	}
	return false
}

// canAlwaysEscape reports whether a backslash is enough to protect any key.
func canAlwaysEscape(o function.FlattenOptions) bool {
	for _, c := range combining {
		if strings.HasPrefix(o.Separator, c) {
			return false
		}
	}
	return !strings.Contains(o.Separator, `\`) && (o.Lists != function.FlattenListsBrackets || !strings.Contains(o.Separator, "["))
}

func TestUnflattenUndoesFlatten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t}
		pieces := []string{".", "_", "e", "=", "\u1100", "0", "]", "ab", "--------"}
		if g.oneIn(4) {
			pieces = append(pieces, `\`, "[", "\u0301")
		}
		options := function.FlattenOptions{
			Separator: cty.NormalizeString(pick(g, pieces...) + g.word(pieces...)),
			Lists:     pick(g, function.FlattenListsKeep, function.FlattenListsIndex, function.FlattenListsBrackets),
			Depth:     pick(g, 0, 0, 1, 2, 3),
		}
		nested := g.awkwardTree(2, options.Separator)
		g.Logf("%+q %s %d:%s", options.Separator, options.Lists, options.Depth, show{nested})

		flat, err := function.FlattenObjects(nested, options)
		if err != nil && !canAlwaysEscape(options) {
			require.ErrorContains(g, err, "choose another separator")
			return
		}
		require.NoError(g, err)
		back, err := function.UnflattenObjects(flat, options)
		require.NoError(g, err)
		if options.Lists == function.FlattenListsIndex && hasListLikeObject(nested) {
			// The one ambiguity. The value still flattens to the same keys.
			again, err := function.FlattenObjects(back, options)
			require.NoError(g, err)
			requireIdentical(g, flat, again)
		} else {
			requireIdentical(g, nested, back)
		}

		options.NoEscape = true
		if plain, err := function.FlattenObjects(nested, options); err != nil {
			require.ErrorContains(g, err, "repeats")
		} else {
			require.Equal(g, flat.LengthInt(), plain.LengthInt(), "a value was lost")
		}
	})
}

func TestFlattenEachIsTheNestedFor(t *testing.T) {
	nestedFor, diags := hclsyntax.ParseExpression([]byte(`merge([
		for p, parent in parents : {
			for c, child in parent.children : "${p}/${c}" => { keys = [tostring(p), tostring(c)], value = child }
		} if parent.children != null
	]...)`), "", hcl.InitialPos)
	require.Empty(t, diags)

	rapid.Check(t, func(t *rapid.T) {
		g := gen{T: t, clashes: true}
		attrs, elements := map[string]cty.Value{}, []cty.Value{}
		for _, key := range g.keys() {
			names := cty.SetVal([]cty.Value{str(g.text()), str(g.text())})
			attrs[key] = under("children", pick(g, g.object(2), g.namedObjects(2), names, null))
			elements = append(elements, attrs[key])
		}
		parents := pick(g, cty.ObjectVal(attrs), tuple(elements...))

		want, diags := nestedFor.Value(&hcl.EvalContext{
			Variables: map[string]cty.Value{"parents": parents},
			Functions: map[string]ctyfunction.Function{"merge": ctystdlib.MergeFunc, "tostring": ctystdlib.MakeToFunc(cty.String)},
		})
		require.Empty(g, diags)
		got, err := function.FlattenEach(parents, str("*.children.*"), function.EachOptions{Separator: "/"})
		require.NoError(g, err)
		requireIdentical(g, want, got)
	})
}

// Whatever path a key is read as, writing that path gives a key that is read
// the same way.
func FuzzFlatKey(f *testing.F) {
	f.Add(`a\.b[0].c`, ".", true)
	f.Add(`a___b\\`, "__", false)
	f.Add("xe\\\u0301[0]e", "e", true)
	f.Add(`a\b[0]`, `\`, true)
	f.Fuzz(func(t *testing.T, key, separator string, brackets bool) {
		options := function.FlattenOptions{Separator: separator}
		if brackets {
			options.Lists = function.FlattenListsBrackets
		}
		nested, err := function.UnflattenObjects(under(key, cty.True), options)
		if err != nil {
			require.Equal(t, 0, argIndex(t, err))
			return
		}
		flat, err := function.FlattenObjects(nested, options)
		if err != nil {
			require.ErrorContains(t, err, "choose another separator")
			return
		}
		back, err := function.UnflattenObjects(flat, options)
		require.NoError(t, err)
		requireIdentical(t, nested, back)
	})
}
