package prompt

// KeptAside is the error of a save that failed and lost nothing, since the game is in another file.
type KeptAside struct {
	Cause error
	Where string // a sentence
}

func (k KeptAside) Error() string { return k.Cause.Error() + "\n" + k.Where }

func (k KeptAside) Unwrap() error { return k.Cause }
