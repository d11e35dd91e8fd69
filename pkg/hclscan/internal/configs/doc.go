// Package configs reads and decodes Terraform's files: blocks, variable files, module calls,
// types, references and the order of an apply. It computes no values.
package configs
