package book_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lanista/cmd/internal/author/book"
	"lanista/cmd/internal/disk"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

const rules = `format = 1
[options]
goal = 10
[state.entrant]
score = 0
hidden = { default = 0, sheet = false }
[modes.race]
entrants = 2
max_rounds = 7
[board]
shape = "hexagon"
radius = 1
without = ["A2"]
[ranges.luck]
roll = "d4"
1 = "bad"
2-4 = "good"
[records.spare]
wheel = { cost = 3, house_rule = true }
[formulas]
lap = "options.goal / 2"
[book.play]
values = { lap = "lap", cost = "tables.spare.wheel.cost", rounds = "modes.race.max_rounds" }
tables = ["luck"]
`

const words = `"book.play.title" = "Racing"
"book.play" = """
A lap is {lap} long,
and there are {rounds} rounds.

Remember:
- a wheel costs {cost};
  pay at once
- no cheating"""
`

// write returns the book of the ruleset "game" among files, on one line.
func write(t *testing.T, files map[string]string, sets ...string) (string, []error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := textfile.Write(disk.Files, filepath.Join(dir, name), text); err != nil {
			t.Fatal(err)
		}
	}
	loaded, err := ruleset.Open(disk.Files, filepath.Join(dir, "game"), sets...)
	if err != nil {
		t.Fatal(err)
	}
	catalog, _ := loaded.Words(nil)
	var page strings.Builder
	warnings, err := book.Write(&page, loaded, catalog)
	if err != nil || !book.Is(page.String()) {
		t.Fatalf("no book: %v", err)
	}
	return strings.Join(strings.Fields(page.String()), " "), warnings
}

func inOrder(t *testing.T, page string, wanted ...string) {
	t.Helper()
	_, rest, _ := strings.Cut(page, "</nav>")
	for _, want := range wanted {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, page[strings.Index(page, "<body>"):])
		}
	}
}

func TestAWholeBook(t *testing.T) {
	page, warnings := write(t, map[string]string{"game/ruleset.toml": rules, "game/lang/en.toml": words})
	inOrder(t, page, "<h2>Racing</h2>", "<p>A lap is 5 long, and there are 7 rounds. </p>", "<p>Remember: </p>",
		"<li>a wheel costs 3; pay at once </li>", "<li>no cheating </li>", "Luck", "25%", "75%",
		`id="tables"`, `Wheel <span class="house"`, `id="options"`, "Goal",
		`id="sheet"`, "<span>7</span></p>", "Score", "<svg")
	if warnings != nil || strings.Count(page, "<caption>Luck") != 1 || strings.Contains(page, "Hidden") || strings.Contains(page, "<mark") {
		t.Errorf("warnings %v, or a table twice, a field that is off the sheet, or a mark", warnings)
	}
	if strings.Count(page, "<path ") != 6 || strings.Contains(page, ">A2<") {
		t.Error("the map is not seven hexes less a hole")
	}
}

func variant(t *testing.T, text, lua string) (string, []error) {
	return write(t, map[string]string{
		"parent/ruleset.toml": rules, "parent/lang/en.toml": words, "parent/scripts/a.lua": "function hook.run() end",
		"game/ruleset.toml": "format = 1\nextends = '../parent'\n" + text, "game/scripts/a.lua": lua,
	})
}

func TestAVariantIsMarked(t *testing.T) {
	page, _ := variant(t, "options.goal = 16\nranges.luck.2 = 'bad'\nmodes.race.round = ['run']", "-- Run backwards.\nfunction hook.run() end")
	inOrder(t, page, `id="changes"`, "<b>Goal</b>", "Sequence of play", "Run backwards.",
		"A lap is <mark>8</mark> <small>(was 5)</small> long", "<mark>bad&nbsp;△</mark> <small>(was good)</small>", `id="steps"`, "Run backwards. <mark")
}

func TestAValueThatIsGoneOrVariesIsMarked(t *testing.T) {
	page, warnings := variant(t, "remove = ['records.spare.wheel', 'ranges.luck']\nformulas.lap = '(me.score ?? 0) + 3'", "")
	inOrder(t, page, `class="warning"`, "lap, cost, luck", `A lap is <mark class="unknown">?</mark>`)
	if len(warnings) != 3 {
		t.Errorf("got %v", warnings)
	}
}

func TestAWideTableIsSplit(t *testing.T) {
	var cells []string
	for i := range 60 {
		cells = append(cells, fmt.Sprintf("c%d = %d", i, 1000+i))
	}
	page, _ := write(t, map[string]string{"game/ruleset.toml": rules + "[matrix.wide]\nrow = { " + strings.Join(cells, ", ") + " }"})
	if strings.Count(page, "<caption>Wide") < 3 || !strings.Contains(page, ">1059<") {
		t.Error("60 columns are not spread over several tables")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const evil = `<script src=//x></style></title><img onerror=x>`
	page, _ := write(t, map[string]string{
		"game/ruleset.toml": strings.ReplaceAll("credits = 'E'\n"+rules+
			"[records.'E']\n'E' = { 'E' = 'E' }\n[rulings]\n'E' = {}\n[modifiers.sum]\n'E' = { add = 1, when = \"me.name == 'E'\" }\n"+
			"[modes.'E']\nentrants = 1\nround = ['run']\n[book.'E']\ntables = ['gone E']", "E'", evil+"'"),
		"game/scripts/a.lua": "-- " + evil + "\nfunction hook.run() end",
		"game/lang/en.toml":  strings.ReplaceAll("title = 'E'\nsummary = 'E'\n'book.play' = '- E'\n'ui.rules.house' = '\"E'\n'option.goal' = 'E'", "E", evil),
	}, "ranges.luck.1="+evil)
	if found := regexp.MustCompile(`<script|<img|<link|url\(|href="[^#]`).FindString(page); found != "" || strings.Count(page, "</style>") != 1 {
		t.Errorf("the page holds %q", found)
	}
	if strings.Count(page, "&lt;script") < 10 {
		t.Error("the text is not shown")
	}
}

func TestChaptersStandInForFormulas(t *testing.T) {
	if page, _ := variant(t, "", ""); strings.Contains(page, `id="formulas"`) {
		t.Error("the formulas are printed")
	}
	page, _ := variant(t, "formulas.lap = 'options.goal - 3'", "")
	inOrder(t, page, `id="changes"`, "<b>Lap</b>", "<span>7</span>", "(was 5)")
	unworded, _, _ := strings.Cut(rules, "[book.play]")
	page, _ = write(t, map[string]string{"game/ruleset.toml": unworded})
	inOrder(t, page, `id="formulas"`, "<b>5</b>")
}

func TestHeadingsOfRanges(t *testing.T) {
	files := map[string]string{"game/ruleset.toml": rules + "[ranges.far]\n0 = 1", "game/lang/en.toml": words}
	page, _ := write(t, files)
	inOrder(t, page, "<th>d4</th>", "Result", "<th>Number</th>", "Result")
	files["game/lang/en.toml"] += "'table.luck.key' = 'omen'\n'table.far.key' = 'distance'\n'table.far.result' = 'fish'"
	page, _ = write(t, files)
	inOrder(t, page, "<th>Omen (d4)</th>", "Result", "<th>Distance</th>", "Fish")
}
