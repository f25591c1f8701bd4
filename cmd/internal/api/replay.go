package api

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/rules/textfile"
)

func init() {
	quickCalls["open"] = quick((*Service).open)
	quickCalls["step"] = quick((*Service).step)
}

// A replay is a transcript to step through.
type replay struct {
	source     *source
	golden     string // its name, if it is one
	transcript *transcript.Transcript
	version    int // of the files that it was played under
	rules      *ruleset.Ruleset
	played     *session.Session         // nil if it is shown as recorded
	parted     error                    // where it and the rules part
	said       map[int][]*script.Origin // nil until it is wanted
}

// An openRequest has one of a golden's name, a game's id and a file.
type openRequest struct {
	Rules  string `json:"rules"`
	Golden string `json:"golden"`
	Game   string `json:"game"`
	Name   string `json:"name"`
	File   []byte `json:"file"`
}

func (s *Service) open(request openRequest) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	r := &replay{source: src, golden: request.Golden}
	switch {
	case request.Golden != "":
		err = r.readGolden()
	case request.Game != "":
		_, err = with(&s.games, request.Game, func(g *game) (_ any, err error) {
			r.source = g.source
			r.transcript, err = transcript.Parse(g.fileName(), g.text())
			return nil, err
		})
	default:
		err = r.readFile(s.sources, cmp.Or(request.Name, "transcript"), request.File)
	}
	if err != nil {
		return nil, err
	} else if len(r.transcript.Sets) > maxSets {
		return nil, ErrTooLarge
	}
	return s.hold(r, r.source)
}

func (r *replay) readGolden() error {
	rules, _ := r.source.load()
	cases := goldens(rules)
	i := slices.IndexFunc(cases, func(c suite.Case) bool { return c.Name == r.golden })
	if i < 0 {
		return fault.Say("ui.saved.no_golden", "rules", r.source.id, "name", r.golden)
	}
	t, err := cases[i].Read()
	if err == nil {
		r.transcript = t
	}
	return err
}

func (r *replay) readFile(all *stock, name string, data []byte) error {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	t, err := transcript.Parse(name, text)
	if r.transcript = t; err != nil || t.Rules == "" {
		return err
	}
	if r.source = all.named(t.Rules); r.source == nil {
		return notServed(t)
	}
	return nil
}

func notServed(t *transcript.Transcript) error {
	return t.RulesPlace.Say("ui.saved.not_served", "rules", t.Rules)
}

// refresh plays the transcript under the files as they now stand.
func (r *replay) refresh() {
	version := r.source.saves()
	if r.rules != nil && version == r.version {
		return
	} else if r.rules != nil && r.golden != "" {
		_ = r.readGolden() // it may have been accepted or edited; if it is gone, it stays as it was
	}
	r.version, r.played, r.said = version, nil, nil
	if r.rules, r.parted = r.transcript.Load(r.source.home); r.parted == nil {
		r.played, r.parted = session.Resume(r.transcript, r.rules, reader{}.words(r.rules), transcript.Options{})
	}
	if r.parted == nil && r.transcript.ExpectsRefusal() {
		r.parted = r.transcript.Test(r.rules, transcript.Options{})
	}
	if r.parted != nil && r.transcript.Recording() {
		r.played = nil
	}
}

func viewerFor(referee bool) vm.Viewer {
	if referee {
		return vm.Referee
	}
	return vm.Public
}

func (r *replay) entries(viewer vm.Viewer) []vm.Act {
	if r.played != nil {
		return r.played.Acts(viewer)
	}
	return r.transcript.View(viewer).Acts
}

// stops returns how many of the entries have been told at each step. A step is a hook that did something to see.
func (r *replay) stops(acts []vm.Act) []int {
	stops, seen := []int{0}, false
	for i, act := range acts {
		_, moved := act.Value.(hex.Hex)
		seen = seen || act.Kind != vm.Round && worded.Audible(act) || act.Kind == vm.Changed && moved
		if seen && i+1 < len(acts) && (r.played == nil || acts[i+1].Hook != act.Hook) {
			stops, seen = append(stops, i+1), false
		}
	}
	return append(stops, len(acts))
}

type stepRequest struct {
	displayRequest
	Referee bool `json:"referee"`
	Step    int  `json:"step"`
	Switch  bool `json:"switch"` // Step is counted in the other view
}

// A replayDisplay is a game at one step.
type replayDisplay struct {
	display
	Name     string `json:"name"`
	Step     int    `json:"step"`
	Steps    int    `json:"steps"`
	Fresh    int    `json:"fresh"` // the first entry that this step told
	Recorded bool   `json:"recorded,omitempty"`
	Parted   bool   `json:"parted,omitempty"`
	Open     bool   `json:"open,omitempty"`    // it can be played on
	Refused  bool   `json:"refused,omitempty"` // as it expects to be
}

func (s *Service) step(request stepRequest) (any, error) {
	return with(&s.games, request.ID, func(r *replay) (any, error) {
		r.refresh()
		parted := r.parted
		if errors.As(parted, new(*ruleset.Refused)) {
			var refusal []story.Line
			if refusal, parted = r.transcript.Refusal(r.rules, request.words(r.rules)); parted == nil {
				return r.refused(refusal), nil
			}
		}
		viewer := viewerFor(request.Referee)
		acts := r.entries(viewer)
		stops := r.stops(acts)
		step := min(max(request.Step, 0), len(stops)-1)
		if request.Switch {
			step = r.sameMoment(request, acts, stops)
		}
		t := replayDisplay{
			display: display{Sets: r.transcript.Sets}, Name: path.Base(r.transcript.Name), Step: step, Steps: len(stops) - 1, Fresh: stops[max(step-1, 0)],
			Recorded: r.played == nil && r.transcript.Recording(), Parted: r.parted != nil, Open: r.transcript.Paused || r.parted == nil && !r.played.Game.Done(),
		}
		told := acts[:stops[step]]
		t.Page = r.after(told, step == t.Steps, viewer, request.words(r.rules)).PageOf(told, request.Whole)
		if t.Secrets = r.holdsSecrets(); request.Referee || !t.Secrets { // the reason may quote a secret
			t.Faults = request.partings(r.rules, parted)
		}
		return t, nil
	})
}

func (r *replay) refused(refusal []story.Line) replayDisplay {
	t := replayDisplay{display: display{Sets: r.transcript.Sets}, Name: path.Base(r.transcript.Name), Refused: true}
	for _, line := range refusal {
		t.Story = append(t.Story, worded.Passage{Style: line.Style, At: -1, Parts: []worded.Part{{Text: line.Text}}})
	}
	return t
}

// sameMoment finds the last step that tells nothing past a step of the other view.
func (r *replay) sameMoment(request stepRequest, acts []vm.Act, stops []int) int {
	others := r.entries(viewerFor(!request.Referee))
	theirs := r.stops(others)
	if request.Step >= len(theirs)-1 {
		return len(stops) - 1
	} else if request.Step <= 0 {
		return 0
	}
	step, last := 0, others[theirs[request.Step]-1]
	for step+2 < len(stops) && r.moment(acts[stops[step+1]-1]) <= r.moment(last) {
		step++
	}
	return step
}

func (r *replay) moment(act vm.Act) int {
	if r.played == nil {
		return act.Index
	}
	return act.Hook
}

// after returns the game as it stood once some of a viewer's acts had been told. A replay asks nothing.
func (r *replay) after(told []vm.Act, last bool, viewer vm.Viewer, words *lang.Catalog) worded.Game {
	if r.played == nil {
		view := r.transcript.View(viewer)
		return worded.Game{View: view, Rules: r.rules, Words: words, Players: r.transcript.Playing(view)}
	}
	r.played.Words = words
	length := 0
	if last {
		length = len(r.played.Game.Log)
	} else if len(told) > 0 {
		length = told[len(told)-1].Index + 1
	}
	seen := r.played.Past(length).Seen(viewer)
	seen.View.Need = nil
	return seen
}

func (r *replay) holdsSecrets() bool {
	if r.played != nil {
		return r.played.HoldsSecrets()
	}
	mode, err := r.rules.Mode(r.transcript.Mode)
	return err == nil && mode.Secrets || len(r.entries(vm.Public)) < len(r.entries(vm.Referee))
}
