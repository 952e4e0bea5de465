package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// measurements hold every run of every benchmark, by its full name.
type measurements struct {
	inputs       *strings.Replacer // gives the names that POLICIES and WHOLE stand for
	real         bool              // some input is not generated
	rounds       int
	cpu, modules string
	nanoseconds  map[string][]float64
}

var modules = []string{"github.com/zclconf/go-cty", "github.com/hashicorp/hcl/v2", "dario.cat/mergo", "github.com/zclconf/go-cty-yaml"}

// measure runs each benchmark once in each round, so that a slow spell of the
// machine falls on both sides of a comparison.
func measure(corpus, policies string, rounds int) (*measurements, error) {
	dir, err := os.MkdirTemp("", "report")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	input := func(file string) string {
		if file == "" {
			return "3000"
		}
		return "corpus"
	}
	m := &measurements{
		inputs: strings.NewReplacer("POLICIES", input(corpus), "WHOLE", input(policies)), real: corpus+policies != "",
		rounds: rounds, nanoseconds: map[string][]float64{},
	}
	binary := filepath.Join(dir, "bench.exe")
	if _, err := command("go", "test", "-c", "-o", binary); err != nil {
		return nil, err
	}
	if m.modules, err = command("go", append([]string{"list", "-m"}, modules...)...); err != nil {
		return nil, err
	}
	contenders := m.contenders()
	for round := range rounds {
		log.Printf("round %d of %d", round+1, rounds)
		for _, job := range slices.Sorted(maps.Keys(contenders)) {
			pattern := "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(job), "/", "$/^") + "$/^(" + strings.Join(contenders[job], "|") + ")$"
			benchtime := "400ms"
			if strings.HasPrefix(job, "Initiative/") { // one run takes longer, and may hold a garbage collection or none
				benchtime = "4s"
			}
			output, err := command(binary, "-test.run=^$", "-test.benchtime="+benchtime, "-test.bench="+pattern, "-corpus="+corpus, "-policies="+policies)
			if err != nil {
				return nil, err
			}
			m.read(output)
		}
	}
	for job, names := range contenders {
		for _, name := range names {
			if len(m.nanoseconds[job+"/"+name]) != rounds {
				return nil, fmt.Errorf("the benchmark %s/%s did not run", job, name)
			}
		}
	}
	return m, nil
}

// command runs a program in the directory of the benchmarks.
func command(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = "bench", os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return string(output), nil
}

func (m *measurements) job(c comparison) string {
	return m.inputs.Replace(c.job)
}

// contenders returns the names that the tables need, by job.
func (m *measurements) contenders() map[string][]string {
	names := map[string][]string{}
	for _, t := range tables {
		for _, c := range t.rows {
			names[m.job(c)] = append(names[m.job(c)], c.ours, c.peer)
		}
	}
	return names
}

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op`)

func (m *measurements) read(output string) {
	for line := range strings.Lines(output) {
		if cpu, ok := strings.CutPrefix(line, "cpu: "); ok {
			m.cpu = strings.TrimSpace(cpu)
		} else if match := resultLine.FindStringSubmatch(line); match != nil {
			// The pattern has checked that it is a number.
			nanoseconds, _ := strconv.ParseFloat(match[2], 64)
			m.nanoseconds[match[1]] = append(m.nanoseconds[match[1]], nanoseconds)
		}
	}
}

// medians returns the median time of ours and of the peer.
func (m *measurements) medians(c comparison) (ours, peer float64) {
	median := func(name string) float64 {
		sorted := slices.Sorted(slices.Values(m.nanoseconds[m.job(c)+"/"+name]))
		return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
	}
	return median(c.ours), median(c.peer)
}
