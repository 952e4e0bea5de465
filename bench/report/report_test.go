package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRatioOfMedians(t *testing.T) {
	m := &measurements{inputs: strings.NewReplacer("POLICIES", "corpus"), nanoseconds: map[string][]float64{}}
	for _, ours := range []string{"2000", "90000.5", "1000"} {
		m.read("cpu: Some CPU\nBenchmarkJob/corpus/ours-2 \t 7\t " + ours + " ns/op\t 30 B/op\t 1 allocs/op\n" +
			"BenchmarkJob/corpus/go-cty \t 7\t 25000 ns/op\t 20 B/op\t 1 allocs/op\n")
	}
	c := comparison{job: "Job/POLICIES", ours: "ours", peer: "go-cty"}
	ours, peer := m.medians(c)
	assert.Equal(t, "2.00 µs", duration(ours))
	assert.Equal(t, "12.5x faster", ratio(ours, peer))
	assert.Equal(t, "12.5x slower", ratio(peer, ours))
	assert.Equal(t, "Some CPU", m.cpu)
}
