package api

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/play/roster"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func init() {
	quickCalls["sheet"] = quick((*Service).entrySheet)
	quickCalls["entries"] = quick((*Service).entries)
	quickCalls["event"] = quick((*Service).event)
	quickCalls["report"] = quick((*Service).report)
	quickCalls["roster"] = quick((*Service).roster)
}

type sheetRequest struct {
	rulesRequest
	Mode   string `json:"mode"`
	Sample bool   `json:"sample"`
}

// entrySheet returns a workbook to fill in.
func (s *Service) entrySheet(request sheetRequest) (any, error) {
	src, rules, err := s.load(request.rulesRequest)
	if err != nil {
		return nil, err
	}
	mode, err := rules.Mode(request.Mode)
	if err != nil {
		return nil, err
	}
	words := request.words(rules)
	text, err := worded.EntrySheet(rules, mode, words, request.Sample)
	if err != nil {
		return nil, err
	}
	name := src.home.Base() + "-" + mode.Name
	if request.Sample { // or it could be saved over the real entries
		name += "-sample"
	}
	data, err := entry.Workbook(rules, mode, words, text)
	return binary{name + ".xlsx", data}, err
}

// newRoster is what a roster that the page starts is called.
const newRoster = "roster.toml"

// An eventRequest is the referee's form.
type eventRequest struct {
	rulesRequest
	Mode      string   `json:"mode"`
	Entries   binary   `json:"entries"`
	Roster    binary   `json:"roster"`
	NewRoster bool     `json:"new_roster"`
	Newcomers []string `json:"newcomers"`
	Referee   bool     `json:"referee"` // answers what the rules leave to one
	Dice      bool     `json:"dice"`
}

// An entered event is ready to start, unless it came with an error.
type entered struct {
	lineup *vm.Lineup
	roster *roster.Roster // may be nil
	notes  error
}

func (r eventRequest) enter(rules *ruleset.Ruleset) (e entered, err error) {
	var give func(*ruleset.Setup) error
	if r.Roster.Name != "" || r.NewRoster {
		if e.roster, err = roster.Parse(cmp.Or(r.Roster.Name, newRoster), r.Roster.Data, rules, r.Roster.Name == ""); err != nil {
			return e, err
		}
		e.roster.Newcomers, give = r.Newcomers, e.roster.Give
	}
	file, err := entry.ParseFile(rules, r.Mode, r.Entries.Name, r.Entries.Data)
	if e.notes = file.Notes.Err(); err != nil {
		return e, err
	}
	setup, err := file.Enter(rules, r.words(rules), r.Mode, give)
	if e.roster != nil {
		e.notes = errors.Join(e.notes, e.roster.Notes.Err())
	}
	if err == nil {
		e.lineup, err = setup.Lineup()
	}
	return e, err
}

// An entryList is what was made of a referee's files.
type entryList struct {
	Entrants []ruletext.Choice `json:"entrants,omitempty"`
	Notes    []problem         `json:"notes,omitempty"`
	Faults   []problem         `json:"faults,omitempty"`
}

// entries reads the form, and starts nothing.
func (s *Service) entries(request eventRequest) (any, error) {
	_, rules, err := s.load(request.rulesRequest)
	if err != nil {
		return nil, err
	}
	e, err := request.enter(rules)
	list := entryList{Notes: problems(request.worded(rules, e.notes)), Faults: problems(request.worded(rules, err))}
	if err == nil {
		list.Entrants = entrantsOf(e.lineup.Start(0, 0), request.words(rules))
	}
	return list, nil
}

func entrantsOf(game *vm.Game, words *lang.Catalog) (all []ruletext.Choice) {
	for i, entrant := range game.Entrants {
		all = append(all, ruletext.Choice{Value: entrant.Name, Label: story.Value(words, game.Identify(state.Piece(i+1)))})
	}
	return all
}

// event plays an event's first round.
func (s *Service) event(request eventRequest) (any, error) {
	src, rules, err := s.load(request.rulesRequest)
	if err != nil {
		return nil, err
	}
	e, err := request.enter(rules)
	if err != nil {
		return nil, err
	}
	g := newGame(src, bookmark{event: true})
	seats := startRequest{Referee: request.Referee, Dice: request.Dice}.seats(e.lineup)
	if g.Session, err = session.New(e.lineup.Start(session.NewSeed(e.lineup.Mode), 0), seats, request.words(rules)); err != nil {
		return nil, err
	} else if e.roster != nil {
		g.Roster = transcript.Roster{File: "./" + path.Base(e.roster.Path), Event: roster.NewEvent(), New: e.roster.New}
	}
	g.run()
	t, err := s.hold(g, src)
	if err == nil && request.Roster.Name != "" {
		_ = s.options.Games.write(t.ID, rosterEnding, "", string(request.Roster.Data)) // or else it is asked for at the end
	}
	return t, err
}

type reportRequest struct {
	reader
	ID    string `json:"id"`
	Stage int    `json:"stage"` // one round alone, or 0
	View  string `json:"view"`  // as for --view; "" is the public's
}

// report returns a game so far as Markdown.
func (s *Service) report(request reportRequest) (any, error) {
	return with(&s.games, request.ID, func(g *game) (any, error) {
		g.Words = request.words(g.Rules)
		name, viewer := g.stem(), vm.Public
		if request.View != "" {
			var err error
			if viewer, err = g.Find(request.View, vm.Referee); err != nil {
				return nil, err
			}
			name = fmt.Sprintf("secret-%s-%s", viewer, name)
		}
		if request.Stage != 0 {
			name += fmt.Sprint("-", request.Stage)
		}
		r, err := g.Written(viewer, request.Stage)
		if err != nil {
			return nil, err
		}
		return Download{name + ".md", r.Markdown()}, nil
	})
}

type rosterRequest struct {
	ID     string `json:"id"`
	Roster binary `json:"roster"` // as it is today, in place of the one that the event began with
	Merge  bool   `json:"merge"`
}

// roster returns an event's roster with the event in it.
func (s *Service) roster(request rosterRequest) (any, error) {
	return with(&s.games, request.ID, func(g *game) (_ any, err error) {
		file := request.Roster
		if file.Name == "" {
			file.Name = g.rosterName()
			if file.Data, err = s.options.Games.read(request.ID, rosterEnding); errors.Is(err, fs.ErrNotExist) && g.Roster.New {
				err = nil
			}
		}
		if err != nil || g.Roster.Event == "" {
			return nil, &Refusal{Missing, "referee_no_roster", "the event's roster is not at hand"}
		}
		held, err := roster.Parse(file.Name, file.Data, g.Rules, g.Roster.New)
		if err != nil {
			return nil, err
		}
		text, err := held.Applied(g.Game, g.Roster.Event, request.Merge)
		return Download{file.Name, text}, err
	})
}

// rosterName returns what the event's roster is called, or "".
func (g *game) rosterName() string {
	return g.Roster.File[strings.LastIndexAny(g.Roster.File, `/\`)+1:]
}
