package vm

import "lanista/vm/rules/script"

// Interpreter returns the lineup's own interpreter, for a client that runs hooks against a World of its own.
func (l *Lineup) Interpreter() *script.Interpreter { return l.interpreter }
