// Package discover finds which directories are roots, and which roots use a file.
package discover
