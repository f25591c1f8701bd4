package textfile

import (
	"errors"
	"io/fs"

	"lanista/vm/fault"
)

// Failed words the error of a file that could not be read or written, which are its verbs.
func Failed(name, verb string, err error) error {
	return fault.Place{File: name}.Say("ui.file."+verb, "reason", Reason(err))
}

// A Cause is an error of the system's that has a message.
type Cause struct {
	Err error
	ID  string
}

// Causes are the common ones. A Store adds those that only its system has, as the program starts.
var Causes = []Cause{{fs.ErrNotExist, "ui.file.missing"}, {fs.ErrPermission, "ui.file.denied"}}

// Reason returns why the system refused a file, without its path. A rare reason stays in the system's words.
func Reason(err error) error {
	for _, cause := range Causes {
		if errors.Is(err, cause.Err) {
			return fault.Say(cause.ID)
		}
	}
	if cause := new(fs.PathError); errors.As(err, &cause) {
		return cause.Err
	}
	return err
}
