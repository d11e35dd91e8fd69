package tfjson

import (
	"bytes"
	"fmt"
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

// BenchmarkReadState reads 100 MB of small resources, which cost more per byte than large ones.
func BenchmarkReadState(b *testing.B) {
	for _, shape := range []struct{ name, start, element, end string }{
		{
			"file", `{"version":4,"resources":[`,
			`{"module":"module.keys[\"k%d\"]","mode":"managed","type":"ibm_kms_key","name":"key","instances":[{"attributes":%s}]}`, `]}`,
		},
		{
			"show", `{"format_version":"1.0","values":{"root_module":{"child_modules":[`,
			`{"address":"module.keys[\"k%d\"]","resources":[{"mode":"managed","type":"ibm_kms_key","name":"key","values":%s}]}`, `]}}}`,
		},
	} {
		b.Run(shape.name, func(b *testing.B) {
			const size = 100_000_000
			data := append(make([]byte, 0, size+4096), shape.start...)
			count := 0
			for ; len(data) < size; count++ {
				// Multiplying by a prime spreads the keys, so that the sort has work to do.
				data = append(fmt.Appendf(data, shape.element, count*7919%1_000_003, benchmarkAttributes), ',')
			}
			data = append(data[:len(data)-1], shape.end...)

			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				snapshot, err := ReadState(bytes.NewReader(data))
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
		})
	}
}
