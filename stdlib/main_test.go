package stdlib_test

import (
	"flag"
	"os"
	"testing"
)

// TestMain seeds the property tests, so that every run tries the same cases.
// To try others: go test ./stdlib -rapid.seed=0 -rapid.checks=100000.
func TestMain(m *testing.M) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "1200", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
