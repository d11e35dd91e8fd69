// Package funcs implements Terraform's pure functions on symbolic values. One row in
// table.go holds all the properties of a function.
package funcs
