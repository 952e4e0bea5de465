package function_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

var valuesFile = flag.String("values", "../docs/examples/layers/base.yaml", "a YAML `file` on which to check the lines of origins")

// writer writes values as JSON or as YAML, in any layout. Each leaf is a string that is
// found nowhere else, so a line that holds it is the right one.
type writer struct {
	gen
	text            strings.Builder
	leaves, anchors *int
	mappings        []string // the anchors that are complete
}

func (w *writer) leaf() string {
	*w.leaves++
	return fmt.Sprintf(`"leaf-%d"`, *w.leaves)
}

func (w *writer) writeJSON(key string, depth int) {
	space := func() string { return pick(w.gen, "", " ", "\n", "\n\n\t") }
	switch {
	case key == "k":
		w.text.WriteString("[" + space())
		for i, name := range pick(w.gen, []string{"1", "2"}, []string{"3", "1"}, nil) {
			fmt.Fprintf(&w.text, `%s{"name": %s,%s"a": %s}`, strings.Repeat(",", i)+space(), name, space(), w.leaf())
		}
		w.text.WriteString("]")
	case depth == 0:
		w.text.WriteString(w.leaf())
	default:
		w.text.WriteString("{")
		for i, key := range w.manyKeys() {
			fmt.Fprintf(&w.text, "%s%q%s:%s", strings.Repeat(",", min(i, 1))+space(), key, space(), space())
			w.writeJSON(key, w.upTo(depth-1))
		}
		w.text.WriteString(space() + "}")
	}
}

// manyKeys now and then returns more than are searched one by one.
func (w *writer) manyKeys() []string {
	keys := append(w.keys(), "z")
	for i := range pick(w.gen, 0, 0, 0, 20) {
		keys = append(keys, "x"+strconv.Itoa(20-i))
	}
	return keys
}

func (w *writer) writeYAML(indent string, depth int) {
	if len(w.mappings) > 0 && w.oneIn(3) {
		fmt.Fprintf(&w.text, "%s<<: "+pick(w.gen, "*%s\n", "[*%s]\n"), indent, pick(w.gen, w.mappings...))
	}
	for _, key := range w.manyKeys() {
		w.text.WriteString(pick(w.gen, "", "", "\n", "# note\n") + indent + key + ":")
		switch {
		case key == "k":
			for _, name := range pick(w.gen, []string{"1", "2"}, []string{"3", "1"}) {
				fmt.Fprintf(&w.text, "\n%s- name: %s\n%[1]s  a: %[3]s", indent, name, w.leaf())
			}
			w.text.WriteString("\n")
		case len(w.mappings) > 0 && w.oneIn(5):
			w.text.WriteString(" *" + pick(w.gen, w.mappings...) + "\n")
		case depth > 0 && w.oneIn(3):
			*w.anchors++
			anchor := "m" + strconv.Itoa(*w.anchors)
			w.text.WriteString(" &" + anchor + "\n")
			w.writeYAML(indent+"  ", depth-1)
			w.mappings = append(w.mappings, anchor)
		default:
			w.text.WriteString(pick(w.gen, " ", " ", "\n  "+indent) + w.leaf() + "\n")
		}
	}
}

// forEachLeaf gives visit each leaf of a merge, and the line of text that its origin names.
func forEachLeaf(t require.TestingT, options function.MergeOptions, texts []string, visit func(leaf cty.Value, line string)) error {
	merged, err := function.DeepMergeWith(options, strs(texts...)...)
	if err != nil {
		return err
	}
	origins, err := function.MergeOrigins(options, strs(texts...)...)
	require.NoError(t, err)
	lines := make([][]string, len(texts))
	for i, text := range texts {
		lines[i] = strings.Split(text, "\n")
	}
	pairs(origins, merged, func(origin, leaf cty.Value) bool {
		if origin.Type() == cty.String {
			var text, line int
			_, err := fmt.Sscanf(origin.AsString(), "%d:%d", &text, &line)
			require.NoError(t, err)
			visit(leaf, lines[text][line-1])
		}
		return true
	})
	return nil
}

func TestTheLineOfAnOriginHoldsItsValue(t *testing.T) {
	check(t, func(g gen) bool {
		options := function.MergeOptions{Lines: true, Decode: pick(g, function.FormatJSON, function.FormatYAML), IgnoreCase: g.oneIn(3)}
		options.Lists = pick(g, function.ListsReplace, function.ListsByKey, function.ListsByKey, function.ListsUnion)
		if options.Lists == function.ListsByKey {
			options.Key = []string{"name"}
		}
		texts := make([]string, 1+g.upTo(2))
		leaves, anchors := 0, 0
		for i := range texts {
			w := writer{gen: g, leaves: &leaves, anchors: &anchors}
			if options.Decode == function.FormatJSON {
				w.writeJSON("", 2)
			} else {
				w.writeYAML("", 1)
			}
			texts[i] = pick(g, "", "\ufeff") + strings.ReplaceAll(w.text.String(), "\n", pick(g, "\n", "\r\n"))
		}
		g.Logf("%+v\n%s", options, strings.Join(texts, "\n---\n"))
		err := forEachLeaf(g, options, texts, func(leaf cty.Value, line string) {
			switch leaf.Type() {
			case cty.String:
				require.Contains(g, line, strconv.Quote(leaf.AsString()))
			case cty.Number:
				require.Regexp(g, `name"?: `+data(leaf), line)
			default:
				require.Contains(g, line, "[")
			}
		})
		return err == nil
	})
}

func TestLinesInAValuesFile(t *testing.T) {
	text, err := os.ReadFile(*valuesFile)
	require.NoError(t, err)
	leaves := 0
	options := function.MergeOptions{Lines: true, Decode: function.FormatYAML}
	require.NoError(t, forEachLeaf(t, options, []string{string(text)}, func(leaf cty.Value, line string) {
		leaves++
		// The line holds the value if that is what it reads as alone, or if the value goes on below.
		if regexp.MustCompile(`[:-] +[|>][-+]?\s*$`).MatchString(line) {
			require.Equal(t, cty.String, leaf.Type(), line)
			return
		}
		alone, err := function.YAMLDocuments(str(line))
		require.NoError(t, err, line)
		found := false
		for _, part := range cty.DeepValues(alone) {
			found = found || part.RawEquals(leaf)
		}
		require.True(t, found, "%q does not hold %#v", line, leaf)
	}))
	t.Logf("%d leaves", leaves)
	require.NotZero(t, leaves)
}
