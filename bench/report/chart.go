package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// The layout of the chart, in pixels.
const (
	plotLeft    = 340
	plotTop     = 44
	rowHeight   = 40
	decadeWidth = 170 // the length that a factor of ten adds to a bar
)

const (
	textColour  = "#1f2328"
	mutedColour = "#656d76"
)

// chart returns an SVG of the headline ratios, as bars on a logarithmic scale.
func (m *measurements) chart() string {
	var bars string
	y := plotTop
	for _, t := range tables {
		for _, c := range t.rows {
			if !c.charted {
				continue
			}
			ours, peer := m.medians(c)
			bars += bar(c, peer/ours, y)
			y += rowHeight
		}
	}

	const header = `<svg xmlns="http://www.w3.org/2000/svg" width="780" height="%d"` +
		` font-family="sans-serif" font-size="13">` + "\n"
	const background = `<rect width="100%" height="100%" fill="#fff"/>` + "\n"
	title := label(plotLeft, 26, "start", textColour, "Times faster, through HCL (logarithmic scale)")
	return fmt.Sprintf(header, y+30) + background + title + axis(y) + bars + "</svg>\n"
}

// bar draws the row of one comparison, whose top is at y.
func bar(c comparison, speedup float64, y int) string {
	width := max(1, int(decadeWidth*math.Log10(speedup)))
	return label(plotLeft-10, y+14, "end", textColour, c.oursLabel) +
		label(plotLeft-10, y+29, "end", mutedColour, "against "+c.peerLabel) +
		fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="22" fill="#2f6fb3"/>`+"\n", plotLeft, y+6, width) +
		label(plotLeft+width+6, y+22, "start", textColour, rounded(speedup)+"x")
}

// axis draws a labelled grid line at each power of ten.
func axis(bottom int) string {
	var svg string
	for i, tick := range []string{"1x", "10x", "100x"} {
		x := plotLeft + i*decadeWidth
		svg += fmt.Sprintf(`<path d="M%d %dV%d" stroke="#d0d7de"/>`+"\n", x, plotTop, bottom)
		svg += label(x, bottom+16, "middle", mutedColour, tick)
	}
	return svg
}

// label draws text without the backticks that it has for the Markdown tables.
func label(x, y int, anchor, colour, text string) string {
	escaped := html.EscapeString(strings.ReplaceAll(text, "`", ""))
	return fmt.Sprintf(`<text x="%d" y="%d" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, anchor, colour, escaped)
}
