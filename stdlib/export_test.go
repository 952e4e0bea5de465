package stdlib

// Builtins returns the Terraform-style functions as they are before Accelerate.
var Builtins = builtins

// ConvertedSlowly holds the built-ins that are bound, but have no fast path.
var ConvertedSlowly = convertedSlowly
