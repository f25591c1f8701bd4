package api

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

type object = map[string]any

// A client is a service of the test's own, and the way to ask it.
type client struct {
	*testing.T
	service *Service
}

// serve has the ruleset at a path, or for "" only the bundled ones.
func serve(t *testing.T, path string) *client {
	options := Options{Games: keeper(t), Shelf: Shelf{disk.Files, filepath.Join(t.TempDir(), "Lanista")}}
	if path != "" {
		options.Home = new(must.Get(ruleset.Find(disk.Files, path)))
	}
	return &client{T: t, service: New(options)}
}

// pig returns a copy of the Pig example to edit.
func pig(t *testing.T) string { return trial.Copy(t, "../../../testdata/pig") }

// edit saves a change to a file, and does what Watch would.
func (c *client) edit(path, from, to string) {
	c.Helper()
	text := string(must.Get(os.ReadFile(path)))
	if !strings.Contains(text, from) {
		c.Fatalf("%s lacks %q", path, from)
	}
	must.Do(c, os.WriteFile(path, []byte(strings.Replace(text, from, to, 1)), 0o666))
	c.service.sources.refresh(c.service.sources.first.home)
}

func (c *client) call(name string, request object, send func([]byte)) ([]byte, error) {
	if request["lang"] == nil {
		request["lang"] = []string{"en"}
	}
	return c.service.Call(c.Context(), name, must.Get(json.Marshal(request)), send)
}

// reply fails the test on any problem.
func (c *client) reply(name string, request object) string {
	c.Helper()
	reply, err := c.call(name, request, nil)
	must.Do(c, err)
	return string(reply)
}

func ask[T any](c *client, name string, request object) (answer T) {
	c.Helper()
	must.Do(c, json.Unmarshal([]byte(c.reply(name, request)), &answer))
	return answer
}

func (c *client) problems(name string, request object) []problem {
	c.Helper()
	reply, err := c.call(name, request, nil)
	if err == nil {
		c.Fatalf("%s found no problem: %s", name, reply)
	}
	return problems(err)
}

func (c *client) refusal(name string, request object) Cause {
	c.Helper()
	var refused *Refusal
	if reply, err := c.call(name, request, nil); !errors.As(err, &refused) {
		c.Fatalf("%s is not refused: %s, %v", name, reply, err)
	}
	return refused.Cause
}

func (c *client) weigh(request object) (all []news) {
	var mu sync.Mutex
	hear := func(data []byte) {
		mu.Lock()
		defer mu.Unlock()
		all = append(all, news{})
		must.Do(c, json.Unmarshal(data, &all[len(all)-1]))
	}
	reply, err := c.call("weigh", request, hear)
	must.Do(c, err)
	if hear(reply); !all[len(all)-1].Done {
		c.Fatalf("the weighing did not end well: %+v", all)
	}
	return all
}

func (c *client) start(request object) (string, playDisplay) {
	c.Helper()
	id := ask[ticket](c, "start", request).ID
	return id, ask[playDisplay](c, "look", object{"id": id})
}

func person(kind string, cells ...string) row {
	r := row{Kind: kind, Cells: map[string]string{}, Person: true}
	for i := 0; i < len(cells); i += 2 {
		r.Cells[cells[i]] = cells[i+1]
	}
	return r
}

func told(t display) string {
	var text strings.Builder
	for _, l := range t.Story {
		for _, p := range l.Parts {
			text.WriteString(p.Text)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// shown returns a field of one of the sheets.
func shown(t display, sheet int, field string) string {
	for _, cell := range t.Scene.Sheets[sheet].Cells {
		if cell.Field == field {
			return cell.Text
		}
	}
	return ""
}
