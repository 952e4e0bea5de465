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

// modules are those whose versions the report gives.
var modules = []string{
	"github.com/zclconf/go-cty",
	"github.com/hashicorp/hcl/v2",
	"dario.cat/mergo",
	"github.com/zclconf/go-cty-yaml",
}

// measure runs each benchmark once in each round, so that a slow spell of the
// machine falls on both sides of a comparison.
func measure(corpus, policies string, rounds int) (*measurements, error) {
	dir, err := os.MkdirTemp("", "report")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	m := &measurements{
		inputs:      strings.NewReplacer("POLICIES", inputName(corpus), "WHOLE", inputName(policies)),
		real:        corpus != "" || policies != "",
		rounds:      rounds,
		nanoseconds: map[string][]float64{},
	}
	binary := filepath.Join(dir, "bench.exe")
	if _, err := command("go", "test", "-c", "-o", binary); err != nil {
		return nil, err
	}
	m.modules, err = command("go", append([]string{"list", "-m"}, modules...)...)
	if err != nil {
		return nil, err
	}
	contenders := m.contenders()
	for round := range rounds {
		log.Printf("round %d of %d", round+1, rounds)
		for _, job := range slices.Sorted(maps.Keys(contenders)) {
			output, err := command(binary,
				"-test.run=^$",
				"-test.benchtime="+benchtime(job),
				"-test.bench="+benchPattern(job, contenders[job]),
				"-corpus="+corpus,
				"-policies="+policies,
			)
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

// inputName returns what the benchmarks call an input: "corpus" if it comes from a
// file, and otherwise the number of policies that they generate.
func inputName(file string) string {
	if file == "" {
		return "3000"
	}
	return "corpus"
}

// benchPattern matches exactly the given contenders of a job. The testing package
// matches each level of a name separately, so each has its own anchors.
func benchPattern(job string, contenders []string) string {
	levels := strings.ReplaceAll(regexp.QuoteMeta(job), "/", "$/^")
	return "^Benchmark" + levels + "$/^(" + strings.Join(contenders, "|") + ")$"
}

// benchtime returns how long to run a job. One iteration of the initiative is slow,
// and may or may not include a garbage collection, so it needs longer to average out.
func benchtime(job string) string {
	if strings.HasPrefix(job, "Initiative/") {
		return "4s"
	}
	return "400ms"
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

// job returns the name of the benchmark that a comparison needs, for these inputs.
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

// read records the results in the output of one run of the benchmarks.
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
