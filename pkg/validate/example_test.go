package validate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

func ExampleRun() {
	report, err := validate.Run(context.Background(), validate.Options{Dir: "../../examples/faulty", Cloud: validate.Offline})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s:%d %s: write %s\n", f.File, f.Line, f.Rule, f.Fix.Description)
	}
	fmt.Println(report.Summary.Resolved, "of", report.Summary.Arguments, "resolved,", len(report.Problems), "problems")
	// Output:
	// main.tf:28 wrong-instance-id: write ibm_resource_instance.kms.guid
	// main.tf:29 wrong-key-id: write ibm_kms_key.root.key_id
	// 4 of 4 resolved, 0 problems
}
