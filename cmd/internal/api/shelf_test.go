package api

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

const (
	sharp = "extends = \"ave-imperator\"\n\n[records.styles] # ours\nretiarius = { attack = 6 } # was 5\n"
	stout = "extends = \"ave-imperator\"\n[records.styles]\ngaul.defence = 5\n"
)

func (c *client) onShelf(file string) string {
	return filepath.Join(c.service.options.Shelf.Folder, file)
}

// shelve writes pairs of a path on the shelf and a text, as another program would.
func (c *client) shelve(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		must.Do(c, os.MkdirAll(filepath.Dir(c.onShelf(pairs[i])), 0o777), os.WriteFile(c.onShelf(pairs[i]), []byte(pairs[i+1]), 0o666))
	}
	c.service.Reread()
}

func (c *client) shelved(file string) string {
	data, _ := os.ReadFile(c.onShelf(file))
	return string(data)
}

func (c *client) valueAt(id, path string) any {
	c.Helper()
	_, rules, err := c.service.load(rulesRequest{Rules: id})
	must.Do(c, err)
	return rules.Doc.At(strings.Split(path, ".")...).Data("")
}

func (c *client) refuses(call string, request object, want string) {
	c.Helper()
	if got := c.problems(call, request); !strings.Contains(got[0].Where+" "+got[0].Text, want) {
		c.Errorf("%s: want %q in %v", call, want, got)
	}
}

// zipOf packs pairs of a name and a text. A name that ends in @ is a link.
func zipOf(name string, pairs ...string) object {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(pairs); i += 2 {
		header := &zip.FileHeader{Name: strings.TrimSuffix(pairs[i], "@"), Method: zip.Deflate}
		if header.Name != pairs[i] {
			header.SetMode(fs.ModeSymlink)
		}
		must.Get(must.Get(archive.CreateHeader(header)).Write([]byte(pairs[i+1])))
	}
	_ = archive.Close()
	return object{"files": []binary{{name, packed.Bytes()}}}
}

func TestTheShelfIsMadeAtTheFirstSave(t *testing.T) {
	c := serve(t, "")
	must.Equal(t, ask[shelfView](c, "shelf", object{}).Folder, disk.Files.Full(c.onShelf("")))
	for _, name := range []string{"", "a/b", "..", ".hidden", "what?", "CON", "aux.x", "ends.", strings.Repeat("n", 61)} {
		c.refuses("new", object{"name": name}, "cannot be a name")
	}
	c.refuses("new", object{"name": "Gladiatori"}, "already")
	if _, err := os.Stat(c.onShelf("")); err == nil {
		t.Fatal("the folder is there too soon")
	}
	id := ask[made](c, "new", object{"name": " Città mia ", "sets": []string{"records.styles.gaul.attack=9", "retire_after=3"}}).ID
	must.Equal(t, c.valueAt(id, "records.styles.gaul.attack"), any(9))
	if main := c.shelved("Città mia/ruleset.toml"); !strings.Contains(main, "\nretire_after = 3\n") || !ask[description](c, "rules", object{"rules": id}).Own {
		t.Error(main)
	}
	c.refuses("new", object{"name": "CITTÀ MIA"}, "already")
	must.Equal(t, c.valueAt(ask[made](c, "new", object{"name": "tiny", "blank": true}).ID, "extends"), nil)
}

func TestVariantsAreCombined(t *testing.T) {
	c := serve(t, "")
	c.shelve("sharp/ruleset.toml", sharp, "stout.toml", stout, "blunt.toml", strings.Replace(sharp, "6", "4", 1), "hexes.toml", `extends = "gladiatori"`, "roster.toml", "[entrants]")
	must.Equal(t, len(ask[shelfView](c, "shelf", object{}).Items), len(ruleset.Bundled())+4)
	id := ask[made](c, "new", object{"name": "both", "rules": "sharp", "with": []string{"stout"}}).ID
	must.Equal(t, []any{c.valueAt(id, "records.styles.retiarius.attack"), c.valueAt(id, "records.styles.gaul.defence")}, []any{6, 5})
	c.refuses("new", object{"name": "mixed", "rules": "sharp", "with": []string{"hexes"}}, "only variants of one game")
	id = ask[made](c, "new", object{"name": "clash", "rules": "sharp", "with": []string{"blunt"}}).ID
	if faults := ask[description](c, "rules", object{"rules": id}).Faults; len(faults) != 1 || !strings.Contains(faults[0].Text, "attack") {
		t.Error(faults)
	}
	c.shelve("stout.toml", strings.Replace(stout, "5", "7", 1))
	must.Equal(t, c.valueAt("both", "records.styles.gaul.defence"), any(7))
}

func TestZipsAreOpenedAsPeopleMakeThem(t *testing.T) {
	const words = "title = \"Mine\"\r\n"
	for name, request := range map[string]object{
		"a top folder":  zipOf("x.zip", "mine/", "", "mine/ruleset.toml", sharp, "mine/lang/en.toml", words),
		"none":          zipOf("mine.ZIP", "ruleset.toml", sharp, "lang/en.toml", words),
		"two deep":      zipOf("x.zip", "a/mine/Ruleset.toml", sharp, "a/mine/Lang/en.toml", words, "a/mine/Thumbs.db", ""),
		"from macOS":    zipOf("x.zip", "mine/ruleset.toml", sharp, "mine/lang/en.toml", words, "__MACOSX/mine/._ruleset.toml", "\x00", "mine/.DS_Store", "\x00"),
		"backslashes":   zipOf("x.zip", `mine\ruleset.toml`, sharp, `mine\lang\en.toml`, words),
		"ways out":      zipOf("x.zip", "mine/ruleset.toml", sharp, "mine/lang/en.toml", words, "../out.toml", sharp, "/mine/tables/root.toml", "", "mine/tables/link.toml@", "../../x"),
		"a folder":      {"files": []binary{{"mine/ruleset.toml", []byte(sharp)}, {"mine/lang/en.toml", []byte(words)}}},
		"a long way in": zipOf("x.zip", "./mine/ruleset.toml", sharp, "mine/tables/../lang/en.toml", words),
	} {
		c := serve(t, "")
		must.Equal(t, ask[unzipped](c, "unzip", request).ID, "mine")
		written, _ := filepath.Glob(c.onShelf("*/*"))
		if len(written) != 2 || len(c.service.options.Shelf.names()) != 1 || c.shelved("mine/ruleset.toml") != sharp || c.shelved("mine/lang/en.toml") != words {
			t.Errorf("%s: %v", name, written)
		}
	}
}

func TestWhatCannotBeOpenedWritesNothing(t *testing.T) {
	c := serve(t, "")
	for want, request := range map[string]object{
		"no ruleset": zipOf("x.zip", "notes.txt", "", "es.toml", `title = "x"`),
		"too much":   zipOf("x.zip", "ruleset.toml", sharp, "testdata/a.txt", strings.Repeat("0", 33<<20)),
		"Two files":  zipOf("x.zip", "ruleset.toml", sharp, "tables/a.toml", "", "tables/A.toml", ""),
		"UTF-8":      zipOf("x.zip", "ruleset.toml", sharp+"# citt\xe0"),
		"x.zip":      {"files": []binary{{"x.zip", []byte("PK")}}},
	} {
		c.refuses("unzip", request, want)
	}
	must.Equal(t, c.service.options.Shelf.names(), nil)
}

func TestOpeningReplacesNothing(t *testing.T) {
	c := serve(t, "")
	c.shelve("Mine/ruleset.toml", stout)
	for range 2 {
		got := ask[unzipped](c, "unzip", zipOf("x.zip", "mine/ruleset.toml", sharp, "mine/testdata/nul.golden", "", "mine/testdata/a?.golden", "", "mine/art.png", ""))
		must.Equal(t, got, unzipped{"mine-2", []string{"mine-2"}, []string{"x.zip/mine/art.png"}})
	}
	must.Equal(t, c.shelved("Mine/ruleset.toml"), stout)
	must.Get(os.Stat(c.onShelf("mine-2/testdata/nul_.golden")))
	must.Get(os.Stat(c.onShelf("mine-2/testdata/a_.golden")))
	must.Equal(t, ask[unzipped](c, "unzip", object{"files": []binary{{"aux.toml", []byte(stout + "#")}}}).ID, "aux_")
	ask[unzipped](c, "unzip", zipOf("prying.zip", "ruleset.toml", `extends = "../../private/keys.toml" # theirs`))
	must.Equal(t, c.shelved("prying/ruleset.toml"), "extends = \"../keys\" # theirs\n")
}

func TestAZipHasTheUsersParentsAndNoSecrets(t *testing.T) {
	c, both := serve(t, ""), "\uFEFFextends = [\"../sharp\", \"../stout.toml\"] # two\r\n"
	c.shelve("sharp/ruleset.toml", sharp, "stout.toml", stout, "both/ruleset.toml", both, "both/orders.csv", "secret")
	packed := ask[binary](c, "zip", object{"rules": "both"})
	file := filepath.Join(t.TempDir(), packed.Name)
	must.Do(t, os.WriteFile(file, packed.Data, 0o666))
	must.Equal(t, must.Get(ruleset.Open(disk.Files, file)).Doc.At("records", "styles", "gaul", "defence").Value, any(5))

	friend := serve(t, "")
	friend.shelve("sharp/ruleset.toml", stout+"# another")
	must.Equal(t, ask[unzipped](friend, "unzip", object{"files": []binary{packed}}), unzipped{"both", []string{"both", "sharp-2", "stout"}, nil})
	must.Equal(t, friend.shelved("both/ruleset.toml"), "\uFEFFextends = [\"../sharp-2\", \"../stout\"] # two\r\n")
	must.Equal(t, friend.valueAt("both", "records.styles.retiarius.attack"), any(6))
}
