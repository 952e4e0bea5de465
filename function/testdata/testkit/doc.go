// Package testkit holds the helpers that more than one test suite needs: random
// draws, containers, marks, and the reader of the case files.
//
// It lies under testdata so that the pattern ./... skips it. Tests import it by
// its path, and nothing that a host imports may do so.
package testkit
