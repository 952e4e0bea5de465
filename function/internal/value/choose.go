package value

import (
	"slices"
	"strconv"
	"strings"
)

// Choose returns the index of the choice that has the given name. If none has,
// it fails with an error that lists them all. what says what is being chosen.
func Choose[T any](w *Walk, what, given string, choices []T, name func(T) string) int {
	index := slices.IndexFunc(choices, func(choice T) bool { return name(choice) == given })
	if index < 0 {
		names := make([]string, len(choices))
		for i, choice := range choices {
			names[i] = strconv.Quote(name(choice))
		}
		others, final := names[:len(names)-1], names[len(names)-1]
		w.Failf("%s must be %s or %s, not %s", what, strings.Join(others, ", "), final, w.Quote(given, false))
	}
	return index
}
