package api

import (
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/script"
)

func init() { quickCalls["why"] = quick((*Service).why) }

type whyRequest struct {
	displayRequest
	Referee bool `json:"referee"`
	At      int  `json:"at"`
	Number  int  `json:"number"` // which of the event's numbers, as a worded.Part counts them
}

// An explanation has no Reason where the number is a secret's, or was recorded under other rules.
type explanation struct {
	Reason *ruletext.Reason `json:"reason,omitempty"`
	Hidden bool             `json:"hidden,omitempty"`
}

// why returns what one number of an event was worked out from.
func (s *Service) why(request whyRequest) (any, error) {
	return with(&s.games, request.ID, func(r *replay) (any, error) {
		r.refresh()
		viewer := viewerFor(request.Referee)
		acts := r.entries(viewer)
		if r.played == nil || request.At < 0 || request.At >= len(acts) {
			return explanation{}, nil
		}
		numbers := r.origins()[acts[request.At].Index]
		if request.Number < 0 || request.Number >= len(numbers) {
			return explanation{}, nil
		}
		// Even the shape of a sum may give a secret away, so the public of such a game is told only of an open die.
		origin := numbers[request.Number]
		if r.played.Game.Mode.Secrets && !request.Referee && (origin.Act == nil || !viewer.Hears(origin.Act)) {
			return explanation{Hidden: true}, nil
		}
		return explanation{Reason: ruletext.Explain(r.rules, request.words(r.rules), origin, r.played.Game.Identify)}, nil
	})
}

// origins plays the game once more, when the first number is asked about.
func (r *replay) origins() map[int][]*script.Origin {
	if r.said == nil {
		trace, watch := script.NewTrace()
		if again, err := r.transcript.Start(r.rules, transcript.Options{Watch: watch}); err == nil {
			trace.Follow(again.Game)
			_ = again.Run() // the replay has told of any fault
		}
		r.said = trace.Said
	}
	return r.said
}
