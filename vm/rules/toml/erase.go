package toml

import (
	"strings"

	"lanista/vm/fault"
)

// Erase returns the text of a file without the lines of the key at a path. Comments after and between them stay.
func Erase(name, text string, path ...string) (string, error) {
	text = strings.TrimSuffix(unix(text), "\n") + "\n"
	root, err := ParsePlain(name, text)
	if err != nil {
		return "", err
	}
	e := &editor{text: text, root: root}
	if holder, _ := e.holder(path[:len(path)-1]); text[holder.From] != '{' && root.At(path...) != nil {
		e.erase(root.At(path...))
	}
	text = e.spliced()
	if written, err := ParsePlain(name, text); err != nil || written.At(path...) != nil {
		return "", fault.Place{File: name}.Errorf("%s does not have lines of its own here; delete it by hand", Dotted(path...))
	}
	return text, nil
}

func (e *editor) erase(node *Node) {
	for _, inner := range node.All {
		if node.To == 0 || e.text[node.From] != '{' {
			e.erase(inner)
		}
	}
	if node.To > 0 {
		rest := strings.TrimPrefix(strings.TrimLeft(e.text[node.To:], " \t"), "\n")
		e.splices = append(e.splices, splice{strings.LastIndex(e.text[:node.From], "\n") + 1, len(e.text) - len(rest), ""})
	}
}
