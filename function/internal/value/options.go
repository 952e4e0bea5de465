package value

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Choose returns the index of given among some names. If it is not there, Choose
// fails with an error that lists them all. what says what is being chosen.
func (w *Walk) Choose(what, given string, names []string) int {
	index := slices.Index(names, given)
	if index < 0 {
		w.Failf("%s must be %s, not %s", what, Alternatives(names), w.Quote(given, false))
	}
	return index
}

// DepthOption checks the option depth, and returns the most levels that it
// allows. For 0, which is no limit, that is more than any call can reach.
func (w *Walk) DepthOption(depth int) int {
	if depth < 0 {
		w.Failf("depth must be 1 or more")
	}
	return cmp.Or(depth, MaxDepth+1)
}

// Alternatives writes two or more names as "a", "b" or "c".
func Alternatives(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted[:len(names)-1], ", ") + " or " + quoted[len(names)-1]
}
