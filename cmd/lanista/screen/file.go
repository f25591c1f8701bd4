package screen

import "os"

// File returns the terminal or pipe itself, for a front end that takes it over.
func (s *Screen) File() *os.File { return s.file }
