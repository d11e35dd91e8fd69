package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/memo"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// csvRow is one row of the table. Its key is nil unless it is about a key that is known.
type csvRow struct {
	validate.Protection
	key                   *validate.Key
	cause, rule, givenKey string
}

// csvColumn is a heading and the way to its cells.
type csvColumn struct {
	name string
	text func(csvRow) string
	// number takes the place of text. Zero leaves the cell empty.
	number func(csvRow) int
}

func csvColumns() []csvColumn {
	ofKey := func(text func(*validate.Key) string) func(csvRow) string {
		return func(row csvRow) string {
			if row.key == nil {
				return ""
			}
			return text(row.key)
		}
	}
	return []csvColumn{
		{name: "root", text: func(r csvRow) string { return r.Root }},
		{name: "environment", text: func(r csvRow) string { return r.Environment }},
		{name: "status", text: func(r csvRow) string { return string(r.Status) }},
		{name: "consumer", text: func(r csvRow) string { return r.Consumer }},
		{name: "argument", text: func(r csvRow) string { return r.Argument }},
		{name: "consumer_region", text: func(r csvRow) string { return r.ConsumerRegion }},
		{name: "key", text: func(r csvRow) string { return r.Key }},
		{name: "key_name", text: ofKey(func(k *validate.Key) string { return k.Name })},
		{name: "instance", text: func(r csvRow) string { return r.Instance }},
		{name: "service", text: func(r csvRow) string { return r.Service }},
		{name: "instance_region", text: func(r csvRow) string { return r.InstanceRegion }},
		{name: "standard_key", text: ofKey(func(k *validate.Key) string { return string(k.Standard) })},
		{name: "rotation", text: ofKey(func(k *validate.Key) string { return string(k.Rotation.Enabled) })},
		{name: "rotation_months", number: func(r csvRow) int {
			if r.key == nil {
				return 0
			}
			return r.key.Rotation.Months
		}},
		{name: "rotation_detail", text: ofKey(func(k *validate.Key) string { return k.Rotation.Detail })},
		{name: "dual_authorization", text: ofKey(func(k *validate.Key) string { return string(k.DualAuthorization.Enabled) })},
		{name: "prevent_destroy", text: ofKey(func(k *validate.Key) string { return string(k.PreventDestroy) })},
		{name: "force_delete", text: ofKey(func(k *validate.Key) string { return string(k.ForceDelete) })},
		{name: "policies", text: func(r csvRow) string { return strings.Join(r.Policies, ", ") }},
		{name: "not_covered", text: func(r csvRow) string { return strings.Join(r.NotCovered, ", ") }},
		{name: "cause", text: func(r csvRow) string { return r.cause }},
		{name: "rule", text: func(r csvRow) string { return r.rule }},
		{name: "given_key", text: func(r csvRow) string { return r.givenKey }},
		{name: "detail", text: func(r csvRow) string { return r.Detail }},
		{name: "state", text: func(r csvRow) string { return string(r.State) }},
		{name: "difference", text: func(r csvRow) string { return r.Difference }},
		{name: "file", text: func(r csvRow) string { return r.File }},
		{name: "line", number: func(r csvRow) int { return r.Line }},
	}
}

// InventoryCSV writes a row for each use, unprotected resource and unused key. Each
// unread module and each problem has one too, so that a table with gaps says so.
func InventoryCSV(w io.Writer, r validate.Report, _ Options) error {
	var rows []csvRow
	for _, s := range sectionsOf(r) {
		rows = append(rows, csvRows(s)...)
	}
	for _, problem := range r.Problems {
		rows = append(rows, csvRow{Protection: validate.Protection{Status: problemRule, Detail: problem.Message, File: problem.File, Line: problem.Line}})
	}
	columns := csvColumns()
	records := [][]string{each(columns, func(c csvColumn) string { return c.name })}
	for _, row := range rows {
		records = append(records, each(columns, func(c csvColumn) string {
			switch {
			case c.number == nil:
				return textCell(c.text(row))
			case c.number(row) == 0:
				return ""
			}
			return strconv.Itoa(c.number(row))
		}))
	}
	return csv.NewWriter(w).WriteAll(records)
}

func csvRows(s *section) []csvRow {
	var rows []csvRow
	for _, g := range s.keys {
		for _, use := range g.uses {
			if key := g.profile; key != nil && key.State == validate.DiffersInState {
				use.State, use.Difference = key.State, join("; ", use.Difference, "of its key: "+key.Difference)
			}
			rows = append(rows, csvRow{Protection: use, key: g.profile})
		}
		if key := g.profile; g.isIdle() {
			rows = append(rows, csvRow{key: key, Protection: validate.Protection{
				Status: validate.Status(key.Usage), Key: key.Key, Instance: key.Instance, Service: key.Service, InstanceRegion: key.InstanceRegion,
				Detail: key.Detail, State: key.State, Difference: key.Difference, File: key.File, Line: key.Line,
			}})
		}
	}
	for _, u := range s.unprotected {
		rows = append(rows, csvRow{cause: string(u.Cause), rule: u.Rule, givenKey: u.GivenKey, Protection: validate.Protection{
			Status: u.Status, Consumer: u.Consumer, Argument: u.Argument, Detail: u.Detail, State: u.State, Difference: u.Difference, File: u.File, Line: u.Line,
		}})
	}
	for _, call := range s.unread {
		rows = append(rows, csvRow{Protection: validate.Protection{Status: "not-read", Consumer: call.Address, Detail: unreadModuleText, File: call.File, Line: call.Line}})
	}
	for i := range rows {
		rows[i].Root, rows[i].Environment = s.root, s.environment
	}
	return rows
}

const (
	// formulaStart includes the full-width signs, which some locales accept.
	formulaStart = `[\s\pZ"]*[-=+@－＝＋＠]`
	month        = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`
)

var (
	// notText matches what a spreadsheet takes for a formula, a number, a date, a truth value or an error.
	// A leading apostrophe it would swallow, and "::" would start a workflow command in a log.
	notText = memo.Regexp(`(?i)^(?:` + formulaStart + `|[\s\pZ]*(?:['#]|::)|[\s\pZ]*(?:true|false|[\p{Sc}(.]*\d[-\d\s.,/:+%)et]*(?:[ap]m)?|` +
		`[-\d\s.,/]*\d[-\s.,/]*` + month + `[-\d\s.,/]*|` + month + `[-\s.,/]*\d[-\d\s.,/]*)\s*$)`)
	// Where the list separator is a semicolon, a spreadsheet starts a cell after one, even inside quotes.
	formulaAfterSemicolon = memo.Regexp(`;(` + formulaStart + `)`)
)

// textCell marks a text with an apostrophe if a spreadsheet would take it for anything else.
func textCell(text string) string {
	text = formulaAfterSemicolon().ReplaceAllString(Escape(text), ";'$1")
	if notText().MatchString(text) {
		return "'" + text
	}
	return text
}
