package api

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"time"

	"lanista/cmd/internal/author/scaffold"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

func init() { quickCalls["zip"] = quick((*Service).zip) }

// A binary is a file on its way to or from a page.
type binary struct {
	Name string `json:"name"`
	Data []byte `json:"base64"`
}

func (s *Service) zip(request rulesRequest) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	data, err := src.pack()
	return binary{src.home.Base() + ".zip", data}, err
}

// pack returns a zip of the ruleset's folder. Those of the user's that it extends are inside that, so that the zip
// can be played as it is.
func (src *source) pack() ([]byte, error) {
	rules, _ := src.load() // work in progress can be packed too
	homes, folders := []ruleset.Home{src.home}, []string{portable(src.home.Base())}
	for _, home := range usersParents(rules) {
		if isRuleset(home) { // extends can name any file, such as one of passwords
			homes = append(homes, home)
			folders = append(folders, numbered(path.Join(folders[0], "parents", portable(home.Base())), folders))
		}
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i, home := range homes {
		files, err := scaffold.Files(home)
		if err != nil {
			return nil, err
		}
		reparent(files, func(ref string) string {
			parent, _ := ruleset.FindFrom(home.Store, ref, home.Dir())
			way := "../"
			if i == 0 {
				way = "parents/"
			}
			if j := slices.IndexFunc(homes, parent.Same); j > 0 {
				return way + path.Base(folders[j])
			}
			return ref
		})
		if err := addTo(archive, folders[i], files); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

func addTo(archive *zip.Writer, folder string, files scaffold.Draft) error {
	for _, file := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: path.Join(folder, portable(file)), Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = io.WriteString(w, files[file])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// numbered returns a name, with -2, -3 and so on if that is taken in any letter case.
func numbered(name string, taken []string) string {
	free := name
	for n := 2; among(taken, free); n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	return free
}

// reparent changes how a ruleset names each parent that is not bundled. A main file that cannot be parsed stays as it is.
func reparent(files scaffold.Draft, rename func(ref string) string) {
	data := []byte(files[ruleset.MainFile])
	text, _ := textfile.Decode("", data)
	doc, _ := toml.ParsePlain("", text)
	var renamed func(v state.Value) state.Value
	renamed = func(v state.Value) state.Value {
		if ref, ok := v.(string); ok && ref != "" && !among(ruleset.Bundled(), ref) {
			return rename(ref)
		} else if refs, ok := v.(state.List); ok {
			for i, ref := range refs {
				refs[i] = renamed(ref)
			}
		}
		return v
	}
	if old, refs := doc.Get("extends").Data(""), renamed(doc.Get("extends").Data("")); toml.Literal(old) != toml.Literal(refs) {
		if text, err := toml.Rewrite("", text, []toml.Setting{{Path: []string{"extends"}, Value: refs}}, ""); err == nil {
			files[ruleset.MainFile] = spelledLike(data, text)
		}
	}
}
