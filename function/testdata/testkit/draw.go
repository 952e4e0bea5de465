package testkit

import (
	"flag"
	"strconv"

	"pgregory.net/rapid"
)

// Seed makes every run try the same cases, as many for each property as checks
// says. Call it from TestMain before m.Run, which parses the command line, so
// that -rapid.seed and -rapid.checks still override it.
func Seed(checks int) {
	settings := map[string]string{
		"rapid.seed":       "1",
		"rapid.checks":     strconv.Itoa(checks),
		"rapid.nofailfile": "true",
	}
	for name, setting := range settings {
		err := flag.Set(name, setting)
		if err != nil {
			panic(err)
		}
	}
}

// UpTo draws evenly from 0 to n.
func UpTo(t *rapid.T, n int) int {
	drawn := rapid.Uint32().Draw(t, "")
	// rapid's own integers favour small values. A multiplicative hash spreads
	// them, and leaves zero, which failures shrink towards, as zero.
	spread := drawn * 2654435761 >> 12
	return int(spread) % (n + 1)
}

// OneIn is true once in n draws, and false for the simplest draw.
func OneIn(t *rapid.T, n int) bool { return UpTo(t, n-1) == n-1 }

// Pick draws evenly from the choices. The simplest draw gives the first.
func Pick[T any](t *rapid.T, from ...T) T { return from[UpTo(t, len(from)-1)] }
