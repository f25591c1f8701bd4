package ruleset

import (
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// A Setup is a ruleset with a mode and its entrants. It is the kernel's vm.Rules.
type Setup struct {
	Rules    *Ruleset
	Mode     *Mode
	Entrants []vm.Entrant
	Players  []vm.Player   // by entrant; nil, or none, is the ruleset's bot
	Fields   *state.Record // those of the game that are given at entry
	Words    *lang.Catalog // the language of a refusal; nil for the ruleset's own
	Begun    bool          // the game began under other rules, which have let its entrants in
	Explain  bool          // log each formula, cell and row that is used
	Watch    *script.Watch // hears all that the rules use, bots included; may be nil
	// Interpreter is one of Rules.Program's to use again, since making one costs more than a short game. It may be nil.
	Interpreter *script.Interpreter
}

// Of returns the Setup that a lineup was made from.
func Of(lineup *vm.Lineup) *Setup { return lineup.Rules.(*Setup) }

// Lineup checks the entrants and loads the scripts. A refusal is a fault.Input.
func (s Setup) Lineup() (*vm.Lineup, error) {
	if err := s.checkCount(); err != nil {
		return nil, fault.BadInput(err)
	}
	s.Entrants = gendered(s.Mode.Entrant, s.Entrants)
	setup := vm.Setup{Rules: &s, Mode: &s.Mode.Mode, Board: s.Rules.Board, Entrants: s.Entrants, Players: s.Players, Fields: s.Fields, Explain: s.Explain}
	if s.Watch != nil {
		setup.Watch = s.Watch.Use
	}
	return vm.NewLineup(setup)
}

// Scripts loads the ruleset's Lua.
func (s *Setup) Scripts(used func(state.Use)) (vm.Scripts, error) {
	if s.Interpreter != nil {
		return s.Interpreter, nil
	} else if used == nil {
		return s.Rules.Program.Interpreter(nil)
	}
	watch := &script.Watch{Use: used}
	if s.Watch != nil {
		watch.Line, watch.Trace = s.Watch.Line, s.Watch.Trace
	}
	return s.Rules.Program.Interpreter(watch)
}

func (s *Setup) checkCount() error {
	mode, n := s.Mode, len(s.Entrants)
	if mode.Fewest <= n && n <= mode.Most || s.Begun {
		return nil
	}
	var at fault.Place
	if n > 0 {
		at = s.Entrants[min(n-1, mode.Most)].Place
	}
	if mode.Fewest == mode.Most {
		return at.Say("ui.entry.count", "mode", mode.Name, "count", mode.Most, "given", n)
	}
	return at.Say("ui.entry.count_range", "mode", mode.Name, "least", mode.Fewest, "most", mode.Most, "given", n)
}
