// Package bench times the functions beside their peers, on generated input or
// on real policies, and tests them against those peers:
//
//	go test -bench . ./bench
//	go test -bench . ./bench -corpus definitions.jsonl -policies policies.jsonl.gz
//
// A benchmark is named Job/input/contender. Before it times anything, it checks
// that its contenders agree. docs/benchmarks.md has the method and the figures.
package bench
