package api

import (
	"errors"

	"lanista/vm/fault"

	"lanista/cmd/internal/play/worded"
	"lanista/vm/rules/ruleset"
)

// A display is what Play and Replay both show. It is made from one view.
type display struct {
	worded.Page
	Secrets bool      `json:"secrets,omitempty"` // its transcript is the referee's
	Sets    []string  `json:"sets,omitempty"`    // the changes that it is played with
	Faults  []problem `json:"faults,omitempty"`
}

type displayRequest struct {
	reader
	ID    string `json:"id"`
	Whole bool   `json:"whole"` // tell the story from its start
}

// partings says where a game and its rules part, without the explanation that the terminal adds.
func (r reader) partings(rules *ruleset.Ruleset, err error) []problem {
	var difference interface{ Told() *fault.Fault }
	if errors.As(err, &difference) {
		err = difference.Told()
	}
	return problems(r.worded(rules, err))
}
