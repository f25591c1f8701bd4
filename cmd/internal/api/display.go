package api

import (
	"errors"

	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
)

// A display is what Play and Replay both show. It is made from one view.
type display struct {
	worded.Page
	Secrets bool      `json:"secrets,omitempty"` // its transcript is the referee's
	Faults  []problem `json:"faults,omitempty"`
}

type displayRequest struct {
	reader
	ID    string `json:"id"`
	Whole bool   `json:"whole"` // tell the story from its start
}

// partings says where a game and its rules part, without the explanation that the terminal adds.
func partings(err error) []problem {
	var difference *transcript.Difference
	if errors.As(err, &difference) {
		return []problem{{Where: difference.Place.String(), Text: difference.What + "\n− " + difference.Expected + "\n+ " + difference.Actual}}
	}
	return problems(err)
}
