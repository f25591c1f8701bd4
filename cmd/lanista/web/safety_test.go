package web

import (
	"context"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

func TestListensOnLoopbackUntilItIsStopped(t *testing.T) {
	listener, err := Listen(0)
	must.Do(t, err)
	if ip := listener.Addr().(*net.TCPAddr).IP; ip.String() != "127.0.0.1" {
		t.Errorf("it listens on %v", ip)
	}
	ctx, stop := context.WithCancel(t.Context())
	server, err := New(ctx, Options{})
	must.Do(t, err)
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener) }()
	c := &client{T: t, url: "http://" + listener.Addr().String() + server.Path()}
	if got := c.send(c.request(http.MethodGet, "", nil)); !strings.Contains(got.body, "<title>Lanista") {
		t.Errorf("the page is %q", got.body)
	}
	stop()
	must.Do(t, <-ended)
}

func TestEveryRouteRefusesOtherSites(t *testing.T) {
	c := serve(t, "")
	port := c.host.URL[strings.LastIndex(c.host.URL, ":"):]
	foreign := [][2]string{
		{"Host", "other.invalid" + port}, {"Host", "localhost.invalid" + port}, {"Host", "127.0.0.1"},
		{"Origin", "http://other.invalid"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1"},
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
	}
	for _, route := range []string{"GET /", "GET /main.js", "GET /book", "GET /api/saves", "POST /api/rules", "POST /api/start", "POST /api/weigh", "PUT /nowhere"} {
		for _, header := range foreign {
			method, path, _ := strings.Cut(route, " ")
			r := c.request(method, path, object{})
			if r.Header.Set(header[0], header[1]); header[0] == "Host" {
				r.Host = header[1]
			}
			if got := c.send(r); got.status != http.StatusForbidden {
				t.Errorf("%s with %v: %d", route, header, got.status)
			}
		}
	}
	r := c.request(http.MethodPost, "/api/rules", object{})
	r.Host = "localhost" + port
	r.Header.Set("Origin", "http://localhost"+port)
	if got := c.send(r); got.status != http.StatusOK {
		t.Errorf("its own page got %d", got.status)
	}
}

func TestOnlyTheBookHasInlineStyle(t *testing.T) {
	c := serve(t, "")
	page := c.send(c.request(http.MethodGet, "/", nil)).header.Get("Content-Security-Policy")
	if !strings.Contains(page, "default-src 'none'") || strings.Contains(page, "unsafe") {
		t.Errorf("the page's policy is %s", page)
	}
	book := c.send(c.request(http.MethodGet, "/book?rules=ave-imperator&lang=it", nil))
	policy := book.header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "style-src 'unsafe-inline'") || strings.Contains(policy, "script-src") || !strings.Contains(book.body, `lang="it"`) {
		t.Errorf("the book's policy is %s, and it starts %.200s", policy, book.body)
	}
}

func TestOnlyThePagesAreServed(t *testing.T) {
	c, dir := serve(t, ""), filepath.ToSlash(pig(t))
	must.Equal(t, c.post("rules", object{"rules": dir}).status, http.StatusNotFound)
	for _, path := range []string{"/book?rules=" + dir, "/server.go", "/%2e%2e/server.go"} {
		if got := c.get(path); got.status == http.StatusOK {
			t.Errorf("%s was served", path)
		}
	}
}

type panicking struct{}

func (panicking) Open(string) (fs.File, error) { panic("no files") }

func TestAPanicKeepsNoSlot(t *testing.T) {
	c := &client{T: t, host: httptest.NewUnstartedServer(nil)}
	c.run(Options{Home: &ruleset.Home{Name: "broken", Files: panicking{}}})
	for range MaxCalls + 1 {
		if got := c.post("start", object{}); got.status != http.StatusInternalServerError || !strings.Contains(got.body, "a fault of its own") {
			t.Fatal(got)
		}
	}
	ask[object](c, "start", object{"rules": "ave-imperator"})
}

func TestARequestIsCapped(t *testing.T) {
	c := serve(t, "")
	r := httptest.NewRequest(http.MethodPost, c.url+"/api/open", io.MultiReader(strings.NewReader(`{"name": "`+strings.Repeat("x", MaxRequest)+`"}`)))
	if got := handle(c.server, r); got.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("a long request got %d", got.Code)
	}
	if got := c.post("tried", object{"sets": make([]string, 5000)}); got.status != http.StatusRequestEntityTooLarge {
		t.Errorf("many changes got %d", got.status)
	}
	if got := c.send(c.request(http.MethodPost, "/api/start", "words")); got.status != http.StatusBadRequest {
		t.Errorf("nonsense got %d", got.status)
	}
}

// handle gives a handler a request as if it had come to the request's own address.
func handle(handler http.Handler, r *http.Request) *httptest.ResponseRecorder {
	local, _ := net.ResolveTCPAddr("tcp", r.Host)
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), http.LocalAddrContextKey, local)))
	return w
}

func TestStreamsAreCapped(t *testing.T) {
	c := serve(t, pig(t))
	for range MaxStreams {
		got, err := http.DefaultClient.Do(c.request(http.MethodGet, "/api/saves", nil))
		must.Do(t, err)
		defer got.Body.Close()
	}
	if got := c.send(c.request(http.MethodGet, "/api/saves", nil)); got.status != http.StatusTooManyRequests {
		t.Errorf("one more stream got %d", got.status)
	}
}

func TestJobsAreCappedAndEndWithTheirPage(t *testing.T) {
	t.Parallel()
	c := serve(t, "")
	got, err := http.DefaultClient.Do(c.request(http.MethodPost, "/api/weigh", object{"rules": "gladiadores", "mode": "campaign", "narrow": true}))
	must.Do(t, err)
	if len(c.server.jobs) != 1 {
		t.Error("the job has no slot")
	}
	must.Do(t, got.Body.Close())
	eventually(t, "the job to end", func() bool { return len(c.server.jobs) == 0 })
	for range MaxJobs {
		c.server.jobs.take(t.Context())
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Millisecond) // instead of the whole wait
	defer stop()
	if got := handle(c.server, httptest.NewRequestWithContext(ctx, http.MethodPost, c.url+"/api/weigh", strings.NewReader("{}"))); got.Code != http.StatusTooManyRequests {
		t.Errorf("one more job got %d", got.Code)
	}
}
