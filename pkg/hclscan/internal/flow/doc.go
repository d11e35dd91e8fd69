// Package flow follows an edited expression through the syntax of a root, to all that
// reads it. It evaluates nothing, so its answer holds for any variable values.
package flow
