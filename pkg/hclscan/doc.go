// Package hclscan evaluates Terraform configurations without providers, state
// or network, and remembers where each value came from.
//
// A [Workspace] finds roots and parses each directory once. [Root.Evaluate]
// computes only what its caller asks for. What is not known stays symbolic: a
// value may have several alternatives, each under a [Condition], and a string
// may hold tokens for its unknown parts. A [Host] says what resources'
// attributes will hold; the package itself knows no provider.
//
// This package walks expressions and instances. Its internal packages decode the
// files (configs), find the roots (discover), hold the values (symbolic) and
// implement the functions (funcs).
package hclscan
