package main

import (
	"fmt"
	"html"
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
	text := fmt.Sprintf("\nMedians of %d rounds, on %s. %s, %d cores, %s/%s, %s; %s.\n", m.rounds, policies, m.cpu, runtime.NumCPU(),
		runtime.GOOS, runtime.GOARCH, runtime.Version(), strings.ReplaceAll(strings.TrimSpace(m.modules), "\n", ", "))
	for _, t := range tables {
		text += "\n### " + t.title + "\n\n| Ours | Time | Compared with | Time | Ours is |\n| --- | --: | --- | --: | --- |\n"
		for _, c := range t.rows {
			ours, peer := m.medians(c)
			text += fmt.Sprintf("| %s | %s | %s | %s | %s |\n", c.oursLabel, duration(ours), c.peerLabel, duration(peer), ratio(ours, peer))
		}
	}
	return text + "\n"
}

// rounded gives about three digits.
func rounded(n float64) string {
	return strconv.FormatFloat(n, 'f', max(0, 2-int(math.Floor(math.Log10(n)))), 64)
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

// chart returns an SVG of the headline ratios, as bars on a logarithmic scale.
func (m *measurements) chart() string {
	const left, top, row, decade = 340, 44, 40, 170
	var bars string
	y := top
	for _, t := range tables {
		for _, c := range t.rows {
			if !c.charted {
				continue
			}
			ours, peer := m.medians(c)
			width := max(1, int(decade*math.Log10(peer/ours)))
			bars += label(left-10, y+14, "end", "#1f2328", c.oursLabel) + label(left-10, y+29, "end", "#656d76", "against "+c.peerLabel) +
				fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="22" fill="#2f6fb3"/>`+"\n", left, y+6, width) +
				label(left+width+6, y+22, "start", "#1f2328", rounded(peer/ours)+"x")
			y += row
		}
	}
	var axis string
	for i, tick := range []string{"1x", "10x", "100x"} {
		x := left + i*decade
		axis += fmt.Sprintf(`<path d="M%d %dV%d" stroke="#d0d7de"/>`+"\n", x, top, y) + label(x, y+16, "middle", "#656d76", tick)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="780" height="%d" font-family="sans-serif" font-size="13">`+"\n", y+30) +
		`<rect width="100%" height="100%" fill="#fff"/>` + "\n" +
		label(left, 26, "start", "#1f2328", "Times faster, through HCL (logarithmic scale)") + axis + bars + "</svg>\n"
}

func label(x, y int, anchor, colour, text string) string {
	return fmt.Sprintf(`<text x="%d" y="%d" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, anchor, colour, html.EscapeString(strings.ReplaceAll(text, "`", "")))
}
