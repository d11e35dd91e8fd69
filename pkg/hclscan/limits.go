package hclscan

// maxInstances bounds the instances of one block.
const maxInstances = 10_000

// An instance and a trace cost this many steps, in keeping with their memory.
const moduleSteps, resourceSteps, traceSteps = 32, 12, 16
