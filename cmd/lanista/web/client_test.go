package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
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
	"lanista/cmd/trial"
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
	shelf  string // the folder of the user's own work, which is not there at first

	restarted atomic.Bool
}

// serve offers the ruleset at a path, or for "" only the bundled ones.
func serve(t *testing.T, path string) *client {
	if onPage || inFirefox {
		t.Skip("this needs no browser, and so is run once")
	}
	return start(t, path)
}

func start(t *testing.T, path string) *client {
	options := Options{Folder: t.TempDir(), Shelf: filepath.Join(t.TempDir(), "Lanista")}
	if path != "" {
		home, err := ruleset.Find(disk.Files, path)
		must.Do(t, err)
		options.Home = &home
	}
	c := &client{T: t, host: httptest.NewUnstartedServer(nil), shelf: options.Shelf}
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

// stop shuts the port before the connections, or a page could open its stream again, and be waited on for ever.
func (c *client) stop() {
	_ = c.host.Config.Close()
	c.host.Close() // waits for the handlers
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
func pig(t *testing.T) string { return trial.Copy(t, "../../../testdata/pig") }

// read returns a file of the ruleset that was opened or of the shelf, as the host has it, or "" if there is none.
func (c *client) read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

// write saves such a file behind the page's back.
func (c *client) write(path, text string) {
	must.Do(c, disk.Files.Replace(path, text, nil))
}

// glob returns such files by a pattern.
func (c *client) glob(pattern string) []string { return must.Get(filepath.Glob(pattern)) }

// games returns the texts of the kept games whose file names fit a pattern.
func (c *client) games(pattern string) (texts []string) {
	for _, path := range c.glob(filepath.Join(c.server.options.Folder, "games", pattern)) {
		texts = append(texts, c.read(path))
	}
	return texts
}

// edit saves a change to a file, and waits until the server has seen it.
func (c *client) edit(path, from, to string) {
	c.Helper()
	text, err := os.ReadFile(path)
	if must.Do(c, err); !bytes.Contains(text, []byte(from)) {
		c.Fatalf("%s lacks %q", path, from)
	}
	ctx, stop := context.WithTimeout(c.Context(), patience)
	defer stop()
	got, err := http.DefaultClient.Do(c.request(http.MethodGet, "/api/saves", nil).WithContext(ctx))
	must.Do(c, err)
	defer got.Body.Close()
	var before, after int
	saves := bufio.NewReader(got.Body)
	must.Get(fmt.Fscanf(saves, "data: %d\n\n", &before))
	must.Do(c, os.WriteFile(path, bytes.Replace(text, []byte(from), []byte(to), 1), 0o666))
	if _, err := fmt.Fscanf(saves, "data: %d\n\n", &after); err != nil || after <= before {
		c.Fatal("the save went unnoticed: ", err)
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
