package ruleset

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// findSecretFields notes which sorts of secret a mode's pieces have.
func findSecretFields(mode *Mode) {
	for _, sort := range append([]*state.Sort{mode.Game, mode.Entrant}, mode.Sorts...) {
		for i := 0; sort != nil && i < len(sort.Fields); i++ {
			field := &sort.Fields[i]
			mode.FaceDown = mode.FaceDown || field.FaceDown
			mode.SecretDice = mode.SecretDice || field.Secret && !field.FaceDown
		}
	}
	mode.Secrets = mode.FaceDown || mode.SecretDice
}

// findPrivateEvents gives secrets to the modes that may have one. That must be known before play, since by then the seed is out.
func (l *loader) findPrivateEvents() {
	for _, mode := range l.Modes {
		findSecretFields(mode)
	}
	if !slices.ContainsFunc(l.Modes, func(mode *Mode) bool { return !mode.SecretDice }) {
		return
	}
	whispers := l.Program.Whispers()
	if len(whispers) == 0 {
		return
	}
	private, reached := map[string][]fault.Place{}, map[fault.Place]bool{}
	for name, hook := range outline.Of(l.Program).Hooks {
		for _, message := range hook.Messages {
			if slices.Contains(whispers, message.Place) {
				private[name], reached[message.Place] = append(private[name], message.Place), true
			}
		}
	}
	// One that cannot be traced to a hook may be any hook's.
	anywhere := slices.DeleteFunc(whispers, func(at fault.Place) bool { return reached[at] })
	for _, mode := range l.Modes {
		for _, played := range mode.Reached {
			played.Walk(func(step *turn.Step) {
				if step.Kind == turn.Hook {
					noteWhispers(mode, slices.Concat(anywhere, private[step.Name]))
				}
			})
		}
	}
}

// noteWhispers leaves the dice open for those of an include, which only tell of what lies face down.
func noteWhispers(mode *Mode, whispers []fault.Place) {
	for _, at := range whispers {
		mode.Secrets, mode.SecretDice = true, mode.SecretDice || !sandbox.IsShared(at.File)
	}
}
