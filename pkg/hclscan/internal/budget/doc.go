// Package budget counts the work of an evaluation, and ends work that passes a limit.
package budget
