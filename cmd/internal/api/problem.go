package api

import (
	"encoding/json"
	"errors"
	"fmt"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// A Refusal is a request that will not be met, as against one that meets a fault in users' files.
type Refusal struct {
	Cause      Cause
	Word, Text string // the page says "ui.web.WORD" instead of the text
}

func (r *Refusal) Error() string { return r.Text }

// A Cause is the kind of a Refusal.
type Cause int

// The causes.
const (
	Unreadable Cause = iota
	Missing
	TooLarge
	Busy
	Internal
)

// ErrTooLarge is for a host's own limit too.
var ErrTooLarge = &Refusal{TooLarge, "too_large", "the request is too large"}

var (
	errGone = &Refusal{Missing, "gone", "there is no such game"}
	errFull = &Refusal{Busy, "full", "too many games are open"}
)

// Unread refuses a request that could not be read.
func Unread(err error) error {
	return &Refusal{Unreadable, "", fmt.Sprint("the request cannot be read: ", err)}
}

// A problem is something amiss, for the page to show in place.
type problem struct {
	Where   string `json:"where,omitempty"`
	Text    string `json:"text"`
	Word    string `json:"word,omitempty"`
	Entrant int    `json:"entrant,omitempty"` // the row of the form, from 1
}

// Problems returns an error as the reply that a page expects.
func Problems(err error) []byte {
	reply, _ := json.Marshal(map[string][]problem{"problems": problems(err)}) // texts and numbers cannot fail
	return reply
}

// worded puts the error of a request into its reader's language.
func (s *Service) worded(err error, request []byte) error {
	var asked rulesRequest
	if errors.As(err, new(*Refusal)) || json.Unmarshal(request, &asked) != nil {
		return err
	}
	rules := new(ruleset.Ruleset)
	if src, _ := s.sources.find(asked.Rules); src != nil {
		rules, _ = src.load() // even broken rules have words
	}
	return asked.worded(rules, err)
}

// worded returns the faults of err, which may be nil, as a page in the reader's language tells them.
func (r reader) worded(rules *ruleset.Ruleset, err error) error {
	var faults, told fault.List
	if faults.Add(err); faults == nil {
		return nil
	}
	words := lang.ForFaults(rules.Lang(), r.Lang, rules.Language).OnPage()
	for _, f := range faults {
		told.Addf(f.Place, "%s", words.Tell(f.Reason()))
	}
	return told
}

func problems(err error) []problem {
	var refused *Refusal
	if errors.As(err, &refused) {
		return []problem{{Text: refused.Text, Word: refused.Word}}
	}
	var faults fault.List
	faults.Add(err)
	var all []problem
	for _, f := range faults {
		if f.Place.File == formFile {
			all = append(all, problem{Text: f.Text, Entrant: f.Place.Line})
		} else {
			all = append(all, problem{Text: f.Text, Where: f.Place.String()})
		}
	}
	return all
}
