package ruleset

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/script/outline"
	"lanista/vm/turn"
)

// findPrivateEvents gives Secrets to the modes that may have one. That must be known before play, since by then the seed is out.
func (l *loader) findPrivateEvents() {
	if !slices.ContainsFunc(l.Modes, func(mode *Mode) bool { return !mode.Secrets }) {
		return
	}
	whispers := l.Program.Whispers()
	if whispers == nil {
		return
	}
	private, reached := map[string]bool{}, map[fault.Place]bool{}
	for name, hook := range outline.Of(l.Program).Hooks {
		for _, message := range hook.Messages {
			if slices.Contains(whispers, message.Place) {
				private[name], reached[message.Place] = true, true
			}
		}
	}
	// One that cannot be traced to a hook may be any hook's.
	anywhere := slices.ContainsFunc(whispers, func(at fault.Place) bool { return !reached[at] })
	for _, mode := range l.Modes {
		for _, played := range mode.Reached {
			played.Walk(func(step *turn.Step) {
				mode.Secrets = mode.Secrets || step.Kind == turn.Hook && (anywhere || private[step.Name])
			})
		}
	}
}
