package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// listedReasons is how many reasons are given for each remedy, unless the report is verbose.
const listedReasons = 3

// remedy says what would let kmscheck check a place.
func remedy(u finding.Unchecked) string {
	switch model.ReasonKind(u.Kind) {
	case model.NoValue, model.OnlyDefault, model.Placeholder:
		return "Give the variables values, with --var-file, --var or --plan."
	case model.NotKnown, model.UncomputedChoice, model.TooCostly, model.UnreadPolicy:
		return "Supply the values, with --plan, --state or --var-file."
	case model.UnreadModule, model.UndescribedInput:
		return "Install the modules with terraform get, which needs no credentials."
	case model.TooManySettings:
		return "Check the settings that you use, with --var-file."
	case model.NotVerified, model.UnknownUsers:
		return "Run with credentials and a network that can read them in IBM Cloud."
	}
	return "Check these by hand."
}

// tally is some unchecked places under one heading. An argument counts once for
// each root that leaves it unchecked, as it does in the totals.
type tally struct {
	heading string
	count   int
	places  []finding.Unchecked
}

// tallyBy groups places by heading, the largest group first.
func tallyBy(places []finding.Unchecked, heading func(finding.Unchecked) string) []tally {
	var tallies []tally
	index := map[string]int{}
	for _, u := range places {
		h := heading(u)
		if _, seen := index[h]; !seen {
			index[h], tallies = len(tallies), append(tallies, tally{heading: h})
		}
		t := &tallies[index[h]]
		t.count, t.places = t.count+max(u.Arguments, 1), append(t.places, u)
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(b.count, a.count) })
	return tallies
}

// gap is one kind of thing that a run left open.
type gap struct {
	sentence string
	places   []finding.Unchecked
}

// accepted counts the arguments, as the totals do, and the other places that comments accept unchecked.
func accepted(r validate.Report) (arguments, places int) {
	for _, u := range r.Accepted {
		if arguments += u.Arguments; u.Arguments == 0 {
			places++
		}
	}
	return arguments, places
}

// gaps accounts for all of r.Unchecked. The first, if it is of arguments, makes
// up the total with those that were checked and those that comments accept.
func gaps(r validate.Report) []gap {
	var arguments, unverified, others []finding.Unchecked
	for _, u := range r.Unchecked {
		switch {
		case u.Arguments > 0:
			arguments = append(arguments, u)
		case model.ReasonKind(u.Kind) == model.NotVerified:
			unverified = append(unverified, u)
		default:
			others = append(others, u)
		}
	}
	var all []gap
	noun := "argument"
	acceptedArguments, _ := accepted(r)
	if acceptedArguments > 0 {
		noun = "more argument"
	}
	if n := r.Summary.Arguments - r.Summary.Resolved - acceptedArguments; n > 0 {
		all = append(all, gap{Count(n, noun) + " could not be checked", arguments})
	}
	if n := len(unverified); n > 0 {
		all = append(all, gap{fmt.Sprintf("%d of those checked could not be verified in IBM Cloud", n), unverified})
	}
	if n := len(others); n > 0 {
		all = append(all, gap{Count(n, "other place") + " could not be checked", others})
	}
	return all
}

// writeUnchecked lists what was not checked by what would resolve it, and then by reason.
func writeUnchecked(p *page, r validate.Report, o Options) {
	for _, g := range gaps(r) {
		if g.places == nil {
			p.prose(o, plain(g.sentence+"."))
			continue
		}
		hint := " (--verbose says where):"
		if o.Verbose {
			hint = ":"
		}
		p.prose(o, plain(g.sentence+hint))
		remedies := tallyBy(g.places, remedy)
		digits := len(strconv.Itoa(remedies[0].count))
		for _, t := range remedies {
			lead := fmt.Sprintf("  %*d  ", digits, t.count)
			p.item(o, plain(lead), plain(t.heading))
			writeReasons(p, t.places, strings.Repeat(" ", len(lead)), o)
		}
	}
}

func writeReasons(p *page, places []finding.Unchecked, margin string, o Options) {
	reasons := tallyBy(places, func(u finding.Unchecked) string { return u.Reason })
	for i, t := range reasons {
		if i == listedReasons && !o.Verbose {
			p.line(margin, "- and ", Count(len(reasons)-i, "other reason"))
			return
		}
		count := ""
		if len(reasons) > 1 {
			count = fmt.Sprintf("(%d)", t.count)
		}
		p.item(o, plain(margin+"- "), plain(o.shorten(Escape(t.heading))), phrase{style: faint, text: count})
		if !o.Verbose {
			continue
		}
		for _, u := range t.places {
			times := ""
			if u.Arguments > 1 {
				times = fmt.Sprintf("(%d times)", u.Arguments)
			}
			p.hang(o, plain(margin+"    "), len(margin)+6, phrase{text: join(": ", place(u.File, u.Line, 0), uncheckedName(u)), whole: true}, plain(times))
		}
	}
}
