// Command report runs the benchmarks, and rewrites the tables in
// docs/benchmarks.md and the chart beside it. Run it at the root of
// the repository:
//
//	go run ./bench/report -corpus definitions.jsonl -policies policies.jsonl.gz
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
)

const (
	pagePath    = "docs/benchmarks.md"
	chartPath   = "docs/benchmarks.svg"
	beginMarker = "<!-- begin: written by bench/report -->\n"
	endMarker   = "<!-- end -->\n"
)

func main() {
	log.SetFlags(0)
	corpus := flag.String("corpus", "", "a JSON Lines `file` of policies' parameters; without it, 3,000 are generated")
	policies := flag.String("policies", "", "a JSON Lines `file` of whole policies; without it, 3,000 are generated")
	rounds := flag.Int("rounds", 9, "how many times to run each benchmark")
	flag.Parse()
	if err := report(*corpus, *policies, *rounds); err != nil {
		log.Fatal(err)
	}
}

func report(corpus, policies string, rounds int) error {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		return fmt.Errorf("run this at the root of the repository: %w", err)
	}
	before, rest, hasBegin := strings.Cut(string(page), beginMarker)
	_, after, hasEnd := strings.Cut(rest, endMarker)
	if !hasBegin || !hasEnd {
		return errors.New(pagePath + " lacks the comments that mark the place of the table")
	}
	if rounds < 1 {
		return errors.New("-rounds must be 1 or more")
	}
	m, err := measure(corpus, policies, rounds)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(pagePath, []byte(before+beginMarker+m.tables()+endMarker+after), 0o644),
		os.WriteFile(chartPath, []byte(m.chart()), 0o644),
	)
}
