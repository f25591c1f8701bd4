// Package textfile reads and writes the text files that users keep, wherever a Store has them.
package textfile

import (
	"io"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lanista/vm/fault"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 32 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode turns a file's bytes into text with \n line ends. name is the file as errors show it.
func Decode(name string, data []byte) (string, error) {
	data, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", fault.Place{File: name}.Wrap(err)
	}
	text := lineEnds.Replace(string(data))
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", fault.Place{File: name, Line: number}.Say("ui.file.encoding")
		}
	}
	return text, nil
}

// ReadFS reads path from files. name is the file as errors show it.
func ReadFS(files fs.FS, path, name string) (string, error) {
	info, err := fs.Stat(files, path)
	if err == nil && !IsFile(info) {
		err = fault.Say("ui.file.not_plain")
	}
	if err != nil {
		return "", Failed(name, "read", err)
	}
	return read(name, func() (fs.File, error) { return files.Open(path) })
}

// Read reads a file that the user named.
func Read(store Store, path string) (string, error) {
	return read(path, func() (fs.File, error) { return store.Open(path) })
}

// Bytes returns a file as it is stored, up to a byte past MaxSize.
func Bytes(store Store, path string) ([]byte, error) {
	return load(func() (fs.File, error) { return store.Open(path) })
}

func read(name string, open func() (fs.File, error)) (string, error) {
	data, err := load(open)
	if err != nil {
		return "", Failed(name, "read", err)
	} else if len(data) > MaxSize {
		return "", fault.Place{File: name}.Say("ui.file.large", "most", MaxSize>>20)
	}
	return Decode(name, data)
}

// load stops one byte past MaxSize.
func load(open func() (fs.File, error)) ([]byte, error) {
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxSize+1))
}

// Plain blanks the characters that would command a terminal or reorder its text. Line ends and tabs stay.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return utf8.RuneError
		}
		return r
	}, text)
}
