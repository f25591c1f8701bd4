package api

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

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
	"lanista/vm/rules/textfile"
)

func init() {
	quickCalls["open"] = quick((*Service).open)
	quickCalls["step"] = quick((*Service).step)
	quickCalls["why"] = quick((*Service).why)
}

// A replay is a transcript to step through.
type replay struct {
	source     *source
	transcript *transcript.Transcript
	version    int // of the files that it was played under
	rules      *ruleset.Ruleset
	played     *session.Session // nil if it is shown as recorded
	parted     error            // where it and the rules part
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
	r := &replay{source: src}
	switch {
	case request.Golden != "":
		err = r.readGolden(request.Golden)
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

func (r *replay) readGolden(name string) (err error) {
	rules, _ := r.source.load()
	cases := goldens(rules)
	i := slices.IndexFunc(cases, func(c suite.Case) bool { return c.Name == name })
	if i < 0 {
		return fault.Say("ui.saved.no_golden", "rules", r.source.id, "name", name)
	}
	r.transcript, err = cases[i].Read()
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
	version, _ := r.source.now()
	if r.rules != nil && version == r.version {
		return
	}
	r.version, r.played = version, nil
	if r.rules, r.parted = r.transcript.Load(r.source.home); r.parted == nil {
		r.played, r.parted = session.Resume(r.transcript, r.rules, reader{}.words(r.rules), transcript.Options{Explain: true})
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
	Open     bool   `json:"open,omitempty"` // it can be played on
}

func (s *Service) step(request stepRequest) (any, error) {
	return with(&s.games, request.ID, func(r *replay) (any, error) {
		r.refresh()
		viewer := viewerFor(request.Referee)
		acts := r.entries(viewer)
		stops := r.stops(acts)
		step := min(max(request.Step, 0), len(stops)-1)
		if request.Switch {
			step = r.sameMoment(request, acts, stops)
		}
		t := replayDisplay{
			Name: path.Base(r.transcript.Name), Step: step, Steps: len(stops) - 1, Fresh: stops[max(step-1, 0)],
			Recorded: r.played == nil && r.transcript.Recording(), Parted: r.parted != nil, Open: r.transcript.Paused || r.parted == nil && !r.played.Game.Done(),
		}
		told := acts[:stops[step]]
		t.Page = r.after(told, step == t.Steps, viewer, request.words(r.rules)).PageOf(told, request.Whole)
		if t.Secrets = r.holdsSecrets(); request.Referee || !t.Secrets { // the reason may quote a secret
			t.Faults = request.partings(r.rules, r.parted)
		}
		return t, nil
	})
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

type whyRequest struct {
	ID      string `json:"id"`
	Referee bool   `json:"referee"`
	At      int    `json:"at"`
	Number  int    `json:"number"`
}

// A reason is a die, a formula, a term or a row.
type reason struct {
	Text  string `json:"text"`
	Where string `json:"where,omitempty"`
	Depth int    `json:"depth"`
	Match bool   `json:"match,omitempty"` // it came to the number
}

// why returns all that the viewer may know of what a hook rolled and read before one of its events.
func (s *Service) why(request whyRequest) (any, error) {
	return with(&s.games, request.ID, func(r *replay) (any, error) {
		reasons, acts := []reason{}, r.entries(viewerFor(request.Referee))
		if r.played == nil || request.At < 0 || request.At >= len(acts) {
			return reasons, nil
		}
		from := slices.IndexFunc(acts, func(act vm.Act) bool { return act.Hook == acts[request.At].Hook })
		for _, l := range story.Details(acts[from:request.At], r.played.Game.Layout) {
			text := strings.TrimLeft(l.Text, " ")
			reasons = append(reasons, reason{text, l.Where, (len(l.Text) - len(text)) / 2, strings.HasSuffix(text, fmt.Sprint("= ", request.Number))})
		}
		return reasons, nil
	})
}
