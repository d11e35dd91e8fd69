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
	maxSteps    = 2_000_000
	// An instance and a trace cost this much, in keeping with their memory.
	moduleSteps, resourceSteps, traceSteps = 32, 12, 16
	// bytesPerStep is how much text handling counts as one step.
	bytesPerStep = 64
)
