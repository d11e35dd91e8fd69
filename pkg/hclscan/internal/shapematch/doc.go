// Package shapematch runs regular expressions over text with tokens. A token stands for a
// part that is not known, though its shape may be.
package shapematch
