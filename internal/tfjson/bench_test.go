package tfjson

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

const benchmarkAttributes = `{
	"id": "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:11111111-1111-4111-8111-111111111111:key:22222222-2222-4222-8222-222222222222",
	"instance_id": "11111111-1111-4111-8111-111111111111", "key_id": "22222222-2222-4222-8222-222222222222",
	"key_name": "root", "key_ring_id": "default", "standard_key": false, "force_delete": true, "expiration_date": null,
	"endpoint_type": "public", "type": "kms", "resource_status": "1", "timeouts": null,
	"registrations": [{"key_id": "22222222-2222-4222-8222-222222222222", "prevent_key_deletion": false}]
}`

// stateShape is a state with one element repeated. The element takes a number and the attributes.
type stateShape struct{ name, start, element, end string }

// BenchmarkReadState reads 100 MB of small resources, which cost more per byte than large ones.
// The process-MiB figure is a peak, so it describes one read only with -benchtime=1x and one case selected.
func BenchmarkReadState(b *testing.B) {
	for _, shape := range []stateShape{
		{
			"pulled", `{"version":4,"resources":[`,
			`{"module":"module.keys[\"k%d\"]","mode":"managed","type":"ibm_kms_key","name":"key","instances":[{"attributes":%s}]}`, `]}`,
		},
		{
			"shown", `{"format_version":"1.0","values":{"root_module":{"child_modules":[`,
			`{"address":"module.keys[\"k%d\"]","resources":[{"mode":"managed","type":"ibm_kms_key","name":"key","values":%s}]}`, `]}}}`,
		},
	} {
		b.Run(shape.name, func(b *testing.B) { benchmarkRead(b, shape) })
	}
}

func benchmarkRead(b *testing.B, shape stateShape) {
	const size = 100_000_000
	file, err := os.Create(filepath.Join(b.TempDir(), "state.json"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()

	out := bufio.NewWriter(file) // keeps the first error for Flush
	count := 0
	for written, lead := 0, shape.start; written < size; count, lead = count+1, "," {
		// Multiplying by a prime spreads the keys, so that the sort has work to do.
		n, err := fmt.Fprintf(out, lead+shape.element, count*7919%1_000_003, benchmarkAttributes)
		if err != nil {
			b.Fatal(err)
		}
		written += n
	}
	fmt.Fprint(out, shape.end)
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}

	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			b.Fatal(err)
		}
		snapshot, err := ReadState(file)
		if err != nil {
			b.Fatal(err)
		}
		if len(snapshot.Resources) != count {
			b.Fatalf("got %d resources, want %d", len(snapshot.Resources), count)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/(1<<20), "process-MiB")
}
