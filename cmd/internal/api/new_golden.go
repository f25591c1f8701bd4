package api

import (
	"cmp"
	"io/fs"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

func init() {
	quickCalls["draft_golden"] = quick((*Service).draftGolden)
	quickCalls["keep_golden"] = quick((*Service).keepGolden)
}

// A keepRequest is for a game, or else for a step of a replay. Either may have been played under a parent of Rules.
type keepRequest struct {
	rulesRequest
	Game    string   `json:"game"`
	Replay  string   `json:"replay"`
	Step    int      `json:"step"`
	Referee bool     `json:"referee"`
	Name    string   `json:"name"`
	Expects []string `json:"expects"` // the lines of the claims that are wanted
}

// A goldenDraft is a test that is yet to be named and saved.
type goldenDraft struct {
	Name    string  `json:"name"`
	Secrets bool    `json:"secrets,omitempty"`
	Claims  []claim `json:"claims,omitempty"`

	text string
}

// A claim is an expect line, with what it says in the reader's words.
type claim struct {
	Line  string `json:"line"`
	Text  string `json:"text"`
	Field bool   `json:"field,omitempty"`
}

func (s *Service) draftGolden(request keepRequest) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	} else if request.Game != "" {
		return with(&s.games, request.Game, func(g *game) (any, error) {
			return goldenDraft{Name: g.Game.Mode.Name, Secrets: g.HoldsSecrets(), text: g.text()}, nil
		})
	}
	return with(&s.games, request.Replay, func(r *replay) (any, error) {
		if r.refresh(); r.played == nil {
			return nil, fault.Say("ui.web.test_no_claims")
		}
		acts := r.entries(viewerFor(request.Referee))
		stops := r.stops(acts)
		step := min(max(request.Step, 1), len(stops)-1)
		moment := r.transcript.Moment(r.played.Game, acts[stops[step-1]:stops[step]], src.home.Base())
		d := goldenDraft{Secrets: r.holdsSecrets(), text: moment.Test(request.Expects)}
		teller := story.Teller{Rules: r.rules, Words: request.words(r.rules)}
		for _, c := range moment.Claims {
			if text := claimText(teller, c.Act); text != "" {
				d.Claims = append(d.Claims, claim{c.Line, text, c.Act.Kind == vm.Changed})
			}
			if c.Act.Kind == vm.Said || d.Name == "" {
				d.Name = c.Act.Label
			}
		}
		if d.Claims == nil {
			return nil, fault.Say("ui.web.test_no_claims")
		}
		return d, nil
	})
}

func claimText(teller story.Teller, act vm.Act) string {
	if act.Kind == vm.Changed {
		return fieldName(teller.Words, act.Who, act.Label) + " = " + story.Value(teller.Words, act.Value)
	} else if lines := teller.Tell([]vm.Act{act}); lines != nil {
		return lines[0].Text
	}
	return ""
}

// fieldName calls a field by its label, and by whose it is.
func fieldName(words *lang.Catalog, who vm.Identity, field string) string {
	label := story.Label(words, "field."+field, field)
	if who.Piece == state.Game {
		return label
	}
	return label + " (" + story.Value(words, who) + ")"
}

// keepGolden saves a draft among a ruleset's tests, if it passes there, and returns the name that it was given.
func (s *Service) keepGolden(request keepRequest) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	draft, err := s.draftGolden(request)
	if err != nil {
		return nil, err
	}
	d := draft.(goldenDraft)
	if d.text == "" {
		return nil, fault.Say("ui.web.test_tick_one")
	}
	file := src.freeGolden(cmp.Or(strings.TrimSpace(request.Name), d.Name))
	text, err := suite.Admit(src.home, file, d.text)
	if err != nil {
		return nil, fault.Say("ui.web.test_would_fail", "reason", err)
	}
	return file, s.write(src, file, "", text)
}

// freeGolden returns a file for a test's name, with a number added if there is one already.
func (src *source) freeGolden(name string) string {
	var taken []string
	walk(src.home, func(file string, _ fs.DirEntry) {
		taken = append(taken, strings.TrimSuffix(strings.ToLower(file), suite.Ending))
	})
	return numbered("testdata/"+portable(strings.ReplaceAll(strings.TrimSuffix(name, suite.Ending), "/", "_")), taken) + suite.Ending
}
