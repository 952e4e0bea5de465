package merge

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// appendFolded adds a spelling of key that is the same for exactly the keys
// that strings.EqualFold finds equal to it.
func appendFolded(dst []byte, key string) []byte {
	start := len(dst)
	dst = append(dst, key...)
	for i, c := range dst[start:] {
		if c >= utf8.RuneSelf {
			return append(dst[:start], strings.Map(foldRune, key)...)
		}
		if 'a' <= c && c <= 'z' {
			dst[start+i] = c - 'a' + 'A'
		}
	}
	return dst
}

// foldRune returns the lowest of the characters that differ from r only in case.
func foldRune(r rune) rune {
	lowest := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		lowest = min(lowest, other)
	}
	return lowest
}
