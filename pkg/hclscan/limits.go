package hclscan

// Limits on evaluation. Package source has those on files.
const (
	maxModuleDepth  = 64
	maxModuleCalls  = 20_000
	maxInstances    = 10_000
	maxAlternatives = 256
	maxElements     = 100_000
	maxTextSize     = 4 << 20
	// maxExponent bounds a number's binary exponent: printing takes time and
	// memory in proportion to it.
	maxExponent = 4096
	maxDepth    = 25_000
	// maxValueSteps bounds one computation of an expression. All expressions share
	// reserveSteps, and each has assuredSteps whatever the others take.
	maxValueSteps, reserveSteps, assuredSteps = 2_000_000, 8_000_000, 2_000
	// maxSteps bounds the rest of the work on a root.
	maxSteps = 4_000_000
	// instanceSteps is about what checking one instance of a block takes.
	instanceSteps = 128
	// An instance and a trace cost this much, in keeping with their memory.
	moduleSteps, resourceSteps, traceSteps = 32, 12, 16
	// bytesPerStep is how much text handling counts as one step.
	bytesPerStep = 64
)
