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
	policies     string // the name that POLICIES stands for
	rounds       int
	cpu, modules string
	nanoseconds  map[string][]float64
	bytes        map[string][]float64
}

var newest = []string{"github.com/zclconf/go-cty", "github.com/hashicorp/hcl/v2"}

// measure runs each benchmark once in each round, so that a slow spell of the
// machine falls on both sides of a comparison.
func measure(corpus string, rounds int) (*measurements, error) {
	dir, err := os.MkdirTemp("", "report")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	m := &measurements{policies: "3000", rounds: rounds, nanoseconds: map[string][]float64{}, bytes: map[string][]float64{}}
	if corpus != "" {
		m.policies = "corpus"
		if corpus, err = filepath.Abs(corpus); err != nil {
			return nil, err
		}
	}
	binary := filepath.Join(dir, "bench.exe")
	if m.modules, err = build(dir, binary); err != nil {
		return nil, err
	}
	contenders := m.contenders()
	for round := range rounds {
		log.Printf("round %d of %d", round+1, rounds)
		for _, job := range slices.Sorted(maps.Keys(contenders)) {
			pattern := "^Benchmark" + strings.ReplaceAll(job, "/", "$/^") + "$/^(" + strings.Join(contenders[job], "|") + ")$"
			output, err := command(binary, "-test.run=^$", "-test.benchtime=400ms", "-test.bench="+pattern, "-corpus="+corpus)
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

// build compiles the benchmarks against the newest modules, leaving go.mod as
// it is, and returns their versions.
func build(dir, binary string) (versions string, err error) {
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(name)
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return "", err
		}
	}
	modfile := "-modfile=" + filepath.Join(dir, "go.mod")
	if _, err := command("go", append([]string{"get", modfile}, newest...)...); err != nil {
		return "", err
	}
	if _, err := command("go", "test", modfile, "-mod=mod", "-c", "-o", binary, "./bench"); err != nil {
		return "", err
	}
	return command("go", slices.Concat([]string{"list", modfile, "-m"}, newest, []string{"dario.cat/mergo"})...)
}

func command(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return string(output), nil
}

func (m *measurements) job(c comparison) string {
	return strings.Replace(c.job, "POLICIES", m.policies, 1)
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

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op\s+(\d+) B/op`)

func (m *measurements) read(output string) {
	for line := range strings.Lines(output) {
		if cpu, ok := strings.CutPrefix(line, "cpu: "); ok {
			m.cpu = strings.TrimSpace(cpu)
		} else if match := resultLine.FindStringSubmatch(line); match != nil {
			// The pattern has checked that these are numbers.
			nanoseconds, _ := strconv.ParseFloat(match[2], 64)
			bytes, _ := strconv.ParseFloat(match[3], 64)
			m.nanoseconds[match[1]] = append(m.nanoseconds[match[1]], nanoseconds)
			m.bytes[match[1]] = append(m.bytes[match[1]], bytes)
		}
	}
}

// medians returns the median of ours and of the peer, among some runs.
func (m *measurements) medians(runs map[string][]float64, c comparison) (ours, peer float64) {
	median := func(name string) float64 {
		sorted := slices.Sorted(slices.Values(runs[m.job(c)+"/"+name]))
		return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
	}
	return median(c.ours), median(c.peer)
}
