// Package symbolic holds Terraform values that are only partly known: unknowns, choices
// among alternatives, collections with doubtful items, and the history of each value.
//
// A [Context] makes and combines values. Its [Symbols] name the unknowns and the
// facts about them that conditions test. The package reads no files and walks no syntax.
package symbolic
