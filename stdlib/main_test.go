package stdlib_test

import (
	"os"
	"testing"

	"github.com/ctymerge/go-cty-merge/function/testdata/testkit"
)

// TestMain seeds the property tests, so that every run tries the same cases.
// To try others: go test ./stdlib -rapid.seed=0 -rapid.checks=100000.
func TestMain(m *testing.M) {
	testkit.Seed(1200)
	os.Exit(m.Run())
}
