package main

import (
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
)

// tables returns the figures as Markdown.
func (m *measurements) tables() string {
	policies := "generated policies"
	if m.real {
		policies = "the real policies"
	}
	versions := strings.ReplaceAll(strings.TrimSpace(m.modules), "\n", ", ")
	text := fmt.Sprintf("\nMedians of %d rounds, on %s. %s, %d cores, %s/%s, %s; %s.\n",
		m.rounds, policies, m.cpu, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), versions)
	for _, t := range tables {
		text += "\n### " + t.title + "\n\n"
		text += "| Ours | Time | Compared with | Time | Ours is |\n| --- | --: | --- | --: | --- |\n"
		for _, c := range t.rows {
			ours, peer := m.medians(c)
			text += fmt.Sprintf("| %s | %s | %s | %s | %s |\n",
				c.oursLabel, duration(ours), c.peerLabel, duration(peer), ratio(ours, peer))
		}
	}
	return text + "\n"
}

// rounded formats n with three significant digits, or more if its whole part has more.
func rounded(n float64) string {
	magnitude := int(math.Floor(math.Log10(n)))
	return strconv.FormatFloat(n, 'f', max(0, 2-magnitude), 64)
}

func duration(nanoseconds float64) string {
	if nanoseconds < 1e6 {
		return rounded(nanoseconds/1e3) + " µs"
	}
	return rounded(nanoseconds/1e6) + " ms"
}

func ratio(ours, peer float64) string {
	if ours <= peer {
		return rounded(peer/ours) + "x faster"
	}
	return rounded(ours/peer) + "x slower"
}
