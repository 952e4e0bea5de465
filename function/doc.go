// Package function merges and flattens go-cty values, and reads them from JSON and YAML.
//
// Each function comes as a direct Go call, such as [MergeAll], and as an
// ordinary cty function, such as [MergeAllFunc]. Package stdlib adds a third
// form for HCL. All three give the same results and errors, but the ordinary
// form is the slowest, because go-cty walks every argument before each call.
//
// Every function keeps four laws:
//
//  1. Nothing is lost or changed unasked. Numbers keep their precision, inputs
//     are never modified, and results and errors are deterministic.
//  2. Unknown values are sound and narrow. What a result claims stays true
//     once they are known, and only the smallest value whose keys cannot be
//     known becomes unknown.
//  3. Marks stay exact. A mark on a leaf stays there, a mark on a container
//     goes where its keys went, and a marked value that decided something
//     marks what it decided.
//  4. Errors are for the author of the configuration. An [Error] names the
//     path, and never shows a marked value or a key under a mark.
//
// One call goes at most 1,000 levels deep, and visits or builds at most
// 5,000,000 values in one stage, unless a [Config] sets another limit.
// Everything here is safe for concurrent use.
//
// # Sources
//
// A source is a map or an object. Wherever a function takes sources, a tuple,
// list or set of them may stand in for one, nested to any depth. Nulls are
// skipped. Sources are numbered from 0 after that expansion, nulls included.
package function
