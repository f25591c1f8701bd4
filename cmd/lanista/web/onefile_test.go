package web

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"lanista/cmd/trial/must"
)

// released returns lanista.html: the file LANISTA_PAGE, or else one that is built now.
var released = sync.OnceValues(func() ([]byte, error) {
	if file := os.Getenv("LANISTA_PAGE"); file != "" {
		return os.ReadFile(file)
	}
	dir := must.Get(os.MkdirTemp("", "lanista"))
	defer os.RemoveAll(dir)
	release := exec.Command("go", "run", "./cmd/release", "-o", dir, "page")
	release.Dir, release.Stderr = "../../..", os.Stderr
	if err := release.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "lanista.html"))
})

func fileURL(file string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(file), "/") }

// pageTab returns a tab that has not opened the page yet. Firefox has a storage for each file, and Chromium one for all.
func pageTab(t *testing.T) *tab {
	dir := t.TempDir()
	b := newTab(&client{T: t, url: fileURL(filepath.Join(dir, "lanista.html")), shelf: filepath.Join(dir, "Lanista")})
	page, err := released()
	must.Do(t, err, os.WriteFile(filepath.Join(dir, "lanista.html"), page, 0o666))
	t.Cleanup(b.wipe)
	return b
}

// wipe leaves the page, and clears its storage.
func (b *tab) wipe() {
	b.leave("about:blank")
	file := filepath.Join(filepath.Dir(b.shelf), "lanista.html")
	must.Do(b, os.WriteFile(file, []byte("<meta charset=utf-8>"), 0o666))
	b.navigate(b.url)
	b.script(`localStorage.clear(), sessionStorage.clear(), new Promise(done => indexedDB.deleteDatabase("lanista").onsuccess = done)`)
	must.Do(b, os.WriteFile(file, must.Get(released()), 0o666))
}

// visitPage opens lanista.html, with a copy of the ruleset at a path on its shelf.
func visitPage(t *testing.T, opened string) *tab {
	b := pageTab(t)
	if b.load(b.url); opened == "" {
		return b
	}
	b.opened = opened
	files := map[string]string{}
	must.Do(t, filepath.WalkDir(opened, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[b.storedAs(file)] = b.client.read(file)
		}
		return err
	}))
	b.store(files)
	id := strings.TrimSuffix(filepath.Base(opened), ".toml")
	b.wait(`#ruleset [value="` + id + `"]`)
	b.choose("#ruleset", id)
	return b
}

// storedAs returns where the browser has a file of the shelf, or of the ruleset that was opened.
func (b *tab) storedAs(file string) string {
	root := b.shelf
	if b.opened != "" && strings.HasPrefix(file, b.opened) {
		root = filepath.Dir(b.opened)
	}
	return path.Join("Lanista", filepath.ToSlash(must.Get(filepath.Rel(root, file))))
}

// inStorage runs statements on the page's files, all, and returns what they leave in result.
const inStorage = `new Promise(done => indexedDB.open("lanista").onsuccess = ({ target: { result: database } }) => {
	const transaction = database.transaction("files", "readwrite"), files = transaction.objectStore("files"), result = {};
	files.getAll().onsuccess = ({ target: { result: all } }) => { %s };
	transaction.oncomplete = () => (database.close(), done(result));
})`

// store writes files as another tab would.
func (b *tab) store(files map[string]string) {
	b.script(inStorage, `const revision = 1 + Math.max(0, ...all.map(file => file.revision));
		for (const [path, text] of Object.entries(`+literal(files)+`)) files.put({ path, data: new TextEncoder().encode(text), revision, time: Date.now() });`)
}

func (b *tab) stored() map[string]string {
	return evaluate[map[string]string](b, inStorage, `for (const { path, data } of all) if (data) result[path] = new TextDecoder("utf-8", { ignoreBOM: true }).decode(data);`)
}

func matching(files map[string]string, pattern string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(file string) bool { return !must.Get(path.Match(pattern, file)) })
}

// These do as the client's, on either host.

func (b *tab) read(file string) string {
	if !onPage {
		return b.client.read(file)
	}
	return b.stored()[b.storedAs(file)]
}

func (b *tab) write(file, text string) {
	if !onPage {
		b.client.write(file, text)
		return
	}
	b.store(map[string]string{b.storedAs(file): text})
}

func (b *tab) edit(file, from, to string) {
	b.Helper()
	if !onPage {
		b.client.edit(file, from, to)
	} else if text := b.read(file); strings.Contains(text, from) {
		b.write(file, strings.Replace(text, from, to, 1))
	} else {
		b.Fatalf("%s lacks %q", file, from)
	}
}

func (b *tab) glob(pattern string) (found []string) {
	if !onPage {
		return b.client.glob(pattern)
	}
	stored := b.storedAs(pattern)
	root := strings.TrimSuffix(pattern, filepath.FromSlash(strings.TrimPrefix(stored, "Lanista")))
	for _, file := range matching(b.stored(), stored) {
		found = append(found, filepath.Join(root, strings.TrimPrefix(file, "Lanista")))
	}
	return found
}

func (b *tab) games(pattern string) (texts []string) {
	if !onPage {
		return b.client.games(pattern)
	}
	files := b.stored()
	for _, file := range matching(files, "games/"+pattern) {
		texts = append(texts, files[file])
	}
	return texts
}

// restart loads lanista.html again, since its engine lasts as long as the page.
func (b *tab) restart() {
	if !onPage {
		b.client.restart()
		return
	}
	b.reload()
}
