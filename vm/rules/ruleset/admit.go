package ruleset

import (
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// mostRefused is how many breaches of the entry rules are reported at once.
const mostRefused = 1000

// Refused is the error for entrants who break entry rules.
type Refused struct {
	Rules  []string // by name
	Faults fault.List
	Work   int // the steps that it took to find them
}

func (r *Refused) Error() string { return r.Faults.Err().Error() }

func (r *Refused) Unwrap() error { return r.Faults }

// Admit holds each entrant to the entry rules.
func (s *Setup) Admit(l *vm.Lineup) error {
	refused, start := new(Refused), state.Access{Layout: l.Layout, Store: l.Values()}
	for _, rule := range s.Rules.EntryRules {
		if s.Begun || rule.Modes != nil && !slices.Contains(rule.Modes, l.Mode.Name) {
			continue
		}
		for i := range l.Entrants {
			if err := s.checkEntry(l, rule, vm.Call{State: start, Me: state.Piece(i + 1)}, refused); err != nil {
				return err
			} else if refused.Work = l.Layout.Work.Spent; len(refused.Rules) == mostRefused {
				return fault.BadInput(refused)
			}
		}
	}
	if refused.Rules == nil {
		return nil
	}
	return fault.BadInput(refused)
}

func (s *Setup) checkEntry(l *vm.Lineup, rule EntryRule, call vm.Call, refused *Refused) error {
	me := call.Me.(state.Piece)
	ok, err := l.Eval(rule.Require, call)
	if _, isBool := ok.(bool); err == nil && !isBool {
		err = rule.Require.Place.Errorf("entry_rules.%s: require gave %s; it must give true or false", rule.Name, state.Describe(ok))
	}
	if err != nil || ok == true {
		return err
	}
	values := new(state.Record).Add("who", me).Add("foe", call.State.Foe(me))
	for _, value := range rule.Values {
		v, err := l.Eval(value.Formula, call)
		if err != nil {
			return err
		}
		values.Add(value.Name, v)
	}
	if err := l.Layout.Work.Spend(vm.MaxWork / vm.MaxLogged * state.Size(values, vm.MaxWork)); err != nil {
		return rule.Require.Place.Wrap(err)
	}
	if s.Words == nil {
		s.Words, _ = s.Rules.Words(nil)
	}
	refused.Rules = append(refused.Rules, rule.Name)
	refused.Faults.Addf(l.Entrants[me-1].Place, "%s", s.Words.Text(rule.Name, l.IdentifyAtStart(values).(*state.Record)))
	return nil
}
