package stdlib

// Builtins returns the Terraform-style functions as they are before Accelerate.
var Builtins = builtins
