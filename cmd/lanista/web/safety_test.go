package web

import (
	"context"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lanista/cmd/trial/must"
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

func TestAPageCannotNameAPath(t *testing.T) {
	c, dir := serve(t, ""), filepath.ToSlash(pig(t))
	for _, name := range []string{"rules", "tried", "start", "variant", "open"} {
		if got := c.post(name, object{"rules": dir}); got.status != http.StatusNotFound {
			t.Errorf("%s: %d %s", name, got.status, got.body)
		}
	}
	for _, path := range []string{"/book?rules=" + dir, "/server.go", "/%2e%2e/server.go"} {
		if got := c.send(c.request(http.MethodGet, path, nil)); got.status == http.StatusOK {
			t.Errorf("%s was served", path)
		}
	}
	if got := c.problems("open", object{"golden": dir + "/testdata/bust.golden"}); !strings.Contains(got[0].Text, "has no golden") {
		t.Error(got)
	}
	upload := object{"file": []byte("lanista 1\nrules \"" + dir + "\"\nenter Ann\nenter Ben\n")}
	if got := c.problems("open", upload); !strings.Contains(got[0].Text, "not on offer") {
		t.Error(got)
	}
	c.problems("tried", object{"sets": []string{"extends=" + dir}})
}

func TestATranscriptsRulesLineIsOnlyMatched(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "gladiatori")
	must.Do(t, os.Rename(pig(t), dir))
	offers := serve(t, dir).server.shelf
	for line, want := range map[string]string{"gladiatori": "gladiatori", `..\games\Gladiatori`: "./gladiatori", "Ave-Imperator": "ave-imperator"} {
		if o := offers.named(line); o == nil || o.id != want {
			t.Errorf("%s means %+v, not %s", line, o, want)
		}
	}
}

func TestARequestIsCapped(t *testing.T) {
	c := serve(t, "")
	r := httptest.NewRequest(http.MethodPost, c.url+"/api/open", io.MultiReader(strings.NewReader(`{"name": "`+strings.Repeat("x", MaxRequest)+`"}`)))
	if got := handle(c.server, r); got.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("a long request got %d", got.Code)
	}
	if got := c.post("tried", object{"sets": make([]string, MaxSets+1)}); got.status != http.StatusRequestEntityTooLarge {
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

func TestAGameInPlayIsNeverClosedForAnother(t *testing.T) {
	c := serve(t, pig(t))
	replay := ask[ticket](c, "open", object{"golden": ask[description](c, "rules", object{}).Goldens[0].Value}).ID
	ids := map[string]bool{}
	for range MaxGames {
		ids[ask[ticket](c, "start", object{"dice": true}).ID] = true
	}
	if full, gone := c.post("start", object{"dice": true}), c.post("step", object{"id": replay}); full.status != http.StatusTooManyRequests || gone.status != http.StatusNotFound {
		t.Errorf("one more game got %d, and the replay %d", full.status, gone.status)
	}
	for id := range ids {
		if ask[playTable](c, "look", object{"id": id}); len(id) < 26 {
			t.Errorf("%s is short enough to guess", id)
		}
		ask[object](c, "close", object{"id": id})
	}
	c.start(object{"dice": true})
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
	got, err := http.DefaultClient.Do(c.request(http.MethodPost, "/api/weigh", object{"rules": "gladiadores", "mode": "campaign", "thorough": true}))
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

func TestAPanicIsAnErrorOnThePage(t *testing.T) {
	c := serve(t, "")
	const id = "broken"
	err := c.server.desk.put(id, &game{}) // it has no rules, so any look at it panics
	must.Do(t, err)
	for range MaxCalls + 1 {
		if got := c.problems("look", object{"id": id}); !strings.Contains(got[0].Text, "a fault of its own") {
			t.Fatal(got)
		}
	}
	c.start(object{})
}

func TestABrokenRulesetIsAnErrorOnThePage(t *testing.T) {
	dir := pig(t)
	main := filepath.Join(dir, "ruleset.toml")
	c := serve(t, dir)
	c.edit(main, "score = 0", "score = = 0")
	d := ask[description](c, "rules", object{})
	if d.Digest != nil || len(d.Faults) == 0 || !strings.HasSuffix(d.Faults[0].Where, "ruleset.toml:10") || d.Words["ui.web.play"] != "Play" {
		t.Errorf("the faults are %v", d.Faults)
	}
	c.problems("start", object{})
	c.start(object{"rules": "ave-imperator"})
	c.edit(main, "= = 0", "= 0")
	c.start(object{})
}

func TestNoFileIsWritten(t *testing.T) {
	dir := pig(t)
	t.Chdir(filepath.Dir(dir))
	files := func() (all string) {
		must.Do(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
			text, _ := os.ReadFile(path)
			all += path + string(text)
			return err
		}))
		return all
	}
	before, c := files(), serve(t, "pig")
	id, _ := c.start(object{})
	file := ask[download](c, "transcript", object{"id": id})
	ask[ticket](c, "open", object{"name": file.Name, "file": []byte(file.Text)})
	ask[download](c, "variant", object{"sets": []string{"goal=5"}})
	c.weigh(object{"mode": "one_turn", "sets": []string{"goal=5"}})
	if files() != before {
		t.Error("the folder has changed")
	}
}

// veterans split their experience in secret each round.
var veterans = []row{person("retiarius", "name", "Flamma", "experience", "3"), person("murmillo", "name", "Verus", "experience", "2")}

func TestASecretQuestionWaitsForTheHandOver(t *testing.T) {
	c := serve(t, "")
	id, now := c.start(object{"rules": "ave-imperator", "entrants": veterans, "seed": "1"})
	for _, holder := range []string{"", "Verus", "referee"} {
		got := ask[playTable](c, "answer", object{"id": id, "holder": holder, "typed": "1"})
		if got.Cover == nil || got.Cover.Name != "Flamma" || got.Scene.Question != nil || got.Turn != now.Turn {
			t.Fatalf("%q got past the cover: %+v", holder, got)
		}
	}
	if got := ask[playTable](c, "look", object{"id": id, "holder": "Flamma"}); got.Scene.Question == nil || got.Scene.Question.Range.Max != 3 {
		t.Fatalf("Flamma is not asked: %+v", got)
	}
	// Whatever he answers, all that the next player is sent is the same.
	seen := map[string]bool{}
	for _, typed := range []string{"0", "3"} {
		id, _ := c.start(object{"rules": "ave-imperator", "entrants": veterans, "seed": "1"})
		covered := c.post("answer", object{"id": id, "holder": "Flamma", "typed": typed}).body
		seen[covered+c.post("look", object{"id": id, "holder": "Verus"}).body] = true
		if !strings.Contains(covered, `"cover":{"viewer":"Verus"`) || !strings.HasPrefix(ask[download](c, "transcript", object{"id": id}).Name, "referee-") {
			t.Errorf("after his answer: %s", covered)
		}
	}
	if len(seen) != 1 {
		t.Errorf("his answer shows: %v", seen)
	}
}

func TestSecretsAreTheRefereesInPlayAndReplay(t *testing.T) {
	c := serve(t, "")
	const secret = "flamma@example.invalid"
	entrants := []row{person("retiarius", "email", secret, "tactic", "total_attack"), person("thraex")}
	id, now := c.start(object{"rules": "ludi-munera", "entrants": entrants, "seed": "987654321"})
	replay := ask[ticket](c, "open", object{"game": id}).ID
	public := c.post("look", object{"id": id}).body + c.post("step", object{"id": replay, "step": 999}).body
	referee := c.post("step", object{"id": replay, "step": 999, "referee": true}).body
	for at := range 300 {
		public += c.post("why", object{"id": replay, "at": at}).body
		referee += c.post("why", object{"id": replay, "at": at, "referee": true}).body
	}
	if !now.Secrets || strings.Contains(public, secret) {
		t.Error("the game is not kept secret")
	}
	for _, text := range []string{"987654321", `"field":"tactic"`, `"faces"`, `"text":"roll `} {
		if strings.Contains(public, text) || !strings.Contains(referee, text) {
			t.Errorf("%s: in public %v, for the referee %v", text, strings.Contains(public, text), strings.Contains(referee, text))
		}
	}
}

func TestARefusalThatQuotesASecretIsTheReferees(t *testing.T) {
	c := serve(t, "")
	id := ask[ticket](c, "open", object{"rules": "ludi-circenses", "golden": "ludi-circenses/testdata/overspending.golden"}).ID
	public, referee := ask[replayTable](c, "step", object{"id": id}), ask[replayTable](c, "step", object{"id": id, "referee": true})
	if !public.Parted || !public.Secrets || public.Faults != nil || referee.Faults == nil {
		t.Errorf("the public is told %v, and the referee %v", public.Faults, referee.Faults)
	}
}
