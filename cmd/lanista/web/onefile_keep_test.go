package web

import (
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"lanista/cmd/trial/must"
)

// staticHost offers a page under a policy of its own, and fails the test if it is asked for anything else.
func staticHost(t *testing.T, page []byte, policy string) (origin string) {
	var strays atomic.Int32
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			strays.Add(1)
		}
		w.Header().Set("Content-Security-Policy", policy)
		_, _ = w.Write(page)
	}))
	t.Cleanup(func() { host.Close(); must.Equal(t, strays.Load(), 0) })
	return host.URL
}

// shelve opens a variant of Ave Imperator, with a comment in it.
func (b *tab) shelve(name, comment string) {
	file := filepath.Join(b.TempDir(), name+".toml")
	must.Do(b, os.WriteFile(file, []byte("extends = 'ave-imperator'\n# "+comment+"\n"), 0o666))
	b.click("#to-shelf")
	b.upload("#open-zip", file)
	b.wait(`[data-rules="` + name + `"][aria-current]`)
}

func (b *tab) asksBeforeLeaving() bool {
	return !evaluate[bool](b, `dispatchEvent(new Event("beforeunload", { cancelable: true }))`)
}

func TestThePageSaysWhatHasNotBeenDownloaded(t *testing.T) {
	onlyPage(t)
	b := pageTab(t)
	b.load(staticHost(t, must.Get(released()), ""))
	b.click("#real-dice")
	b.click("#start")
	b.shelve("arena", "")
	b.expect("#keeping", "kept in this browser")
	b.expect("#keeping", "Copyright 2009 The Go Authors")
	b.expect(".at-risk", "arena.zip\nGames whose transcripts have not been downloaded: 1")
	b.shoot("page-shelf")
	b.click("#to-play")
	b.choose("#ruleset", "ave-imperator")
	b.save("#download", "*.golden")
	b.click("#to-shelf")
	b.save(".at-risk button", "arena.zip")
	b.reload()
	must.Equal(t, b.count(".at-risk, .undownloaded, #unkept"), 0)
	b.edit(filepath.Join(b.shelf, "arena", "ruleset.toml"), "#", "# more")
	b.wait(`[data-rules="arena"] .undownloaded`)
	b.shelve("arena-2", "other")
	b.agree()
	b.click(`[data-rules="arena"] .delete`)
	must.Equal(t, b.glob(filepath.Join(b.shelf, "*", "*")), []string{filepath.Join(b.shelf, "arena-2", "ruleset.toml")})
	b.click(`[data-rules="arena-2"] .delete`)
	must.Equal(t, b.count(".delete, .at-risk, .problems"), 0)
}

func TestThePageWorksWhereStorageIsRefused(t *testing.T) {
	onlyPage(t)
	onlyLong(t)
	b := pageTab(t)
	b.load(staticHost(t, must.Get(released()), "sandbox allow-scripts allow-downloads allow-forms"))
	b.expect("#unkept", "does not let the page keep anything")
	must.Equal(t, b.asksBeforeLeaving(), false)
	b.shelve("arena", "")
	b.shoot("page-refused")
	must.Equal(t, b.asksBeforeLeaving(), true)
	b.save("#unkept button", "arena.zip")
	eventually(t, "nothing to be at risk", func() bool { return !b.asksBeforeLeaving() })
}

func TestWorkGoesOnWhenStorageIsFull(t *testing.T) {
	onlyPage(t)
	onlyLong(t)
	b, origin := pageTab(t), staticHost(t, must.Get(released()), "")
	b.driver.(chromiumTab).limitStorage(origin, 100_000)
	b.load(origin)
	b.shelve("small", "")
	must.Equal(t, b.count("#unkept"), 0)
	var noise strings.Builder
	for range 10_000 {
		noise.WriteString(rand.Text())
	}
	b.shelve("large", noise.String())
	b.expect("#unkept", "storage is full")
	if zip := must.Get(os.ReadFile(b.save(`[data-rules="large"] .zip`, "large.zip"))); len(zip) < 100_000 {
		t.Errorf("the zip has %d bytes", len(zip))
	}
	b.shelve("later", "too")
	b.agree()
	b.click(`[data-rules="large"] .delete`)
	must.Equal(t, b.count("#unkept"), 0)
	b.reload()
	must.Equal(t, b.text(".at-risk button"), "later.zip\nsmall.zip")
}

func TestTwoTabsShareAGame(t *testing.T) {
	onlyPage(t)
	onlyLong(t)
	b := pageTab(t)
	b.load(staticHost(t, must.Get(released()), "")) // one file:// page cannot work another
	b.click("#real-dice")
	b.click("#start")
	b.script("window.other = open(location.href), 0")
	inOther := func(selector string) {
		eventually(t, selector, func() bool { return evaluate[bool](b, "!!other.document.querySelector(%q)", selector) })
	}
	inOther("#typed")
	b.script(`(box => (box.value = "5", box.dispatchEvent(new Event("input")), box.form.requestSubmit()))(other.document.querySelector("#typed"))`)
	inOther(".die")
	b.script("other.close()")
	b.fill("#typed", "2\r") // for the same die
	b.fill("#typed", "3\r")
	b.reload()
	b.expect(".die", "5\n3")
}

func TestASharedPageHasTheVariantAndNothingElse(t *testing.T) {
	onlyPage(t)
	const hostile = `</script><!--<script>alert(1)</script> @@engine@@ $& </pre>`
	b := visit(t, "")
	b.shelve("private", "")
	b.shelve("año & 'co'", hostile)
	file := b.save(`[aria-current] .share`, "año & 'co'.html")
	variant := regexp.MustCompile(`(id="shared">)[^<]*`)
	if variant.ReplaceAllString(string(must.Get(os.ReadFile(file))), "$1") != string(must.Get(released())) {
		t.Fatal("the copy is not the released page with a variant in it")
	}

	b.wipe() // and now the reader, who has a variant of that name
	b.load(b.url)
	b.shelve("año & 'co'", "mine")
	b.navigate("about:blank")
	must.Do(t, os.Rename(file, filepath.Join(filepath.Dir(b.shelf), "lanista.html"))) // so that Firefox too gives it the same storage
	for range 2 {
		b.load(b.url)
		b.expect("#arrived", "on your shelf as año & 'co'-2")
		b.expect("#ruleset", "año & 'co'-2")
		b.wait("#start")
		b.shoot("page-shared")
		var comments []string
		for _, main := range b.glob(filepath.Join(b.shelf, "*", "ruleset.toml")) {
			_, comment, _ := strings.Cut(b.read(main), "# ")
			comments = append(comments, comment)
		}
		must.Equal(t, comments, []string{hostile + "\n", "mine\n"})
		b.choose("#ruleset", "gladiatori")
		b.reload()
		b.expect("#ruleset", "gladiatori")
		b.navigate("about:blank")
	}
}
