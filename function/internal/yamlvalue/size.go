package yamlvalue

import (
	"strings"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

// The library parses a whole document before we see any of it, so the budget comes too
// late to stop one that does not fit in memory. It needs up to 1.7 KB for a value that
// takes two bytes of text, so a limit on bytes alone would have to refuse real files.
// Together these two keep any text under 2 GB.
const (
	maxBytes       = 32_000_000
	maxPunctuation = 1_000_000
)

// checkSize fails if a text could be too much for the library.
func checkSize(text string) {
	const advice = `split it into several texts, or use decode = "json" if it is JSON`
	switch {
	case len(text) > maxBytes:
		fault.Raise(fault.Limit, "the YAML text is larger than the limit of 32 MB: "+advice)
	case len(text) > maxPunctuation && countPunctuation(text) > maxPunctuation:
		fault.Raise(fault.Limit, "the YAML text has more than the limit of 1,000,000 punctuation marks: "+advice)
	}
}

// countPunctuation counts what could start or end a token, even if it is in a string or
// a comment. A text has at most a few tokens for each.
func countPunctuation(text string) int {
	count := strings.Count(text, "...")
	quotes := 0
	for i := range len(text) {
		switch text[i] {
		case ',', ':', '[', ']', '{', '}', '?', '&', '*', '!', '#', '%':
			count++
		case '"', '\'':
			quotes++
		case '-':
			// A hyphen that a word follows is part of that word.
			if i+1 == len(text) || text[i+1] <= ' ' || text[i+1] > '~' {
				count++
			}
		}
	}
	return count + quotes/2
}
