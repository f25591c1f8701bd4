package web

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

// patience is for a slow machine that is busy with other things.
const patience = 2 * time.Minute

type object = map[string]any

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10*time.Millisecond + time.Since(start)/5) {
		if time.Since(start) > patience {
			t.Fatal("gave up waiting for ", what)
		}
	}
}

// A client is a server of the test's own, and the way to ask it.
type client struct {
	*testing.T
	server *Server
	url    string // with the secret
	host   *httptest.Server

	restarted atomic.Bool
}

// serve offers the ruleset at a path, or for "" only the bundled ones.
func serve(t *testing.T, path string) *client {
	options := Options{Folder: t.TempDir()}
	if path != "" {
		home, err := ruleset.Find(disk.Files, path)
		must.Do(t, err)
		options.Home = &home
	}
	c := &client{T: t, host: httptest.NewUnstartedServer(nil)}
	c.run(options)
	return c
}

func (c *client) run(options Options) {
	server, err := New(c.Context(), options)
	must.Do(c, err)
	c.host.Config.Handler = server
	c.host.Start()
	c.server, c.url = server, c.host.URL+strings.TrimSuffix(server.Path(), "/")
	c.Cleanup(c.stop)
}

func (c *client) stop() {
	c.host.CloseClientConnections()
	c.host.Close()
}

// restart puts a new server at the same port.
func (c *client) restart() {
	c.restarted.Store(true)
	c.stop()
	listener, err := net.Listen("tcp", c.host.Listener.Addr().String())
	must.Do(c, err)
	c.host = &httptest.Server{Listener: listener, Config: new(http.Server)}
	c.run(c.server.options)
}

// pig returns a copy of the Pig example to edit.
func pig(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "pig")
	must.Do(t, os.CopyFS(dir, os.DirFS("../../../testdata/pig")))
	return dir
}

// edit saves a change to a file, and waits until the server has seen it.
func (c *client) edit(path, from, to string) {
	c.Helper()
	text, err := os.ReadFile(path)
	if must.Do(c, err); !bytes.Contains(text, []byte(from)) {
		c.Fatalf("%s lacks %q", path, from)
	}
	_, saved := c.server.shelf[0].now()
	must.Do(c, os.WriteFile(path, bytes.Replace(text, []byte(from), []byte(to), 1), 0o666))
	select {
	case <-saved:
	case <-time.After(patience):
		c.Fatal("the save went unnoticed")
	}
}

func (c *client) request(method, path string, body any) *http.Request {
	data, err := json.Marshal(body)
	must.Do(c, err)
	r, err := http.NewRequestWithContext(c.Context(), method, c.url+path, bytes.NewReader(data))
	must.Do(c, err)
	return r
}

type response struct {
	status int
	header http.Header
	body   string
}

func (c *client) send(r *http.Request) response {
	got, err := http.DefaultClient.Do(r)
	must.Do(c, err)
	defer got.Body.Close()
	body, err := io.ReadAll(got.Body)
	must.Do(c, err)
	return response{got.StatusCode, got.Header, string(body)}
}

func (c *client) post(name string, request object) response {
	if request["lang"] == nil {
		request["lang"] = []string{"en"}
	}
	return c.send(c.request(http.MethodPost, "/api/"+name, request))
}

// ask fails the test on any problem.
func ask[T any](c *client, name string, request object) (answer T) {
	c.Helper()
	got := c.post(name, request)
	if got.status != http.StatusOK || strings.HasPrefix(got.body, `{"problems"`) {
		c.Fatalf("%s: %d %s", name, got.status, got.body)
	}
	must.Do(c, json.Unmarshal([]byte(got.body), &answer))
	return answer
}

func (c *client) problems(name string, request object) []problem {
	c.Helper()
	var answer troubled
	got := c.post(name, request)
	if must.Do(c, json.Unmarshal([]byte(got.body), &answer)); answer.Problems == nil {
		c.Fatalf("%s found no problem: %s", name, got.body)
	}
	return answer.Problems
}

func (c *client) start(request object) (string, playTable) {
	c.Helper()
	id := ask[ticket](c, "start", request).ID
	return id, ask[playTable](c, "look", object{"id": id})
}

func (c *client) weigh(request object) (all []news) {
	for lines := bufio.NewScanner(strings.NewReader(c.post("weigh", request).body)); lines.Scan(); {
		if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
			all = append(all, news{})
			must.Do(c, json.Unmarshal([]byte(data), &all[len(all)-1]))
		}
	}
	if len(all) == 0 || !all[len(all)-1].Done || all[len(all)-1].Problems != nil {
		c.Fatalf("the weighing did not end well: %+v", all)
	}
	return all
}

func person(kind string, cells ...string) row {
	r := row{Kind: kind, Cells: map[string]string{}, Person: true}
	for i := 0; i < len(cells); i += 2 {
		r.Cells[cells[i]] = cells[i+1]
	}
	return r
}

func told(t table) string {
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
func shown(t table, sheet int, field string) string {
	for _, cell := range t.Scene.Sheets[sheet].Cells {
		if cell.Field == field {
			return cell.Text
		}
	}
	return ""
}
