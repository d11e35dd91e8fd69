package budget_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/budget"
)

func expressionAt(line int) hclsyntax.Expression {
	return &hclsyntax.LiteralValueExpr{SrcRange: hcl.Range{Filename: "main.tf", Start: hcl.Pos{Line: line}}}
}

func spendForever(m *budget.Meter) func() {
	return func() {
		for {
			m.Spend(1000)
		}
	}
}

func TestACostlyTaskIsAbandonedAlone(t *testing.T) {
	m := budget.NewMeter(t.Context(), "root", budget.Limits{})
	var costly, cheap string
	problems, complete := m.Run(func() {
		m.At = expressionAt(3)
		costly = m.Attempt(m.At, func() { m.Descend(); spendForever(m)() })
		cheap = m.Attempt(expressionAt(4), func() { m.Spend(100) })
	})
	if !complete || len(problems) > 0 || cheap != "" || m.Depth() != 0 {
		t.Errorf("complete %t at depth %d, with problems %v; the cheap task says %q", complete, m.Depth(), problems, cheap)
	}
	if listed := m.TooCostly(); len(listed) != 1 || listed[0].Line != 3 || listed[0].Reason != costly {
		t.Errorf("the costly task says %q, and is listed as %v", costly, listed)
	}
}

func TestLimitsEndTheRun(t *testing.T) {
	for name, work := range map[string]func(*budget.Meter){
		"steps": func(m *budget.Meter) { m.Attempt(expressionAt(1), spendForever(m)) },
		"nested": func(m *budget.Meter) {
			for {
				m.Descend()
			}
		},
	} {
		m := budget.NewMeter(t.Context(), "root", budget.Limits{AllOrNothing: true})
		problems, complete := m.Run(func() { work(m) })
		if complete || len(problems) != 1 || problems[0].File != "root" || !strings.Contains(problems[0].Message, name) {
			t.Errorf("%s: complete %t, with problems %v", name, complete, problems)
		}
	}
}

func TestAnEndedContextEndsTheRunWithoutAProblem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m := budget.NewMeter(ctx, "root", budget.Limits{})
	if problems, complete := m.Run(spendForever(m)); complete || len(problems) > 0 {
		t.Errorf("complete %t, with problems %v", complete, problems)
	}
}
