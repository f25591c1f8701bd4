package translate

import (
	"slices"
	"strconv"

	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// A Preview is one message in each of the ways that it can come out.
type Preview struct {
	ID    string   `json:"id"`
	Texts []string `json:"texts"`
}

// Previews fills in each translated message for each gender, each plural form and each of its other choices.
// A placeholder that none of those depends on stays as it is written.
func (t *Translation) Previews() []Preview {
	words := lang.New(append(slices.Clone(t.library.layers), lang.Layer{t.file}), []string{t.Tag}, t.library.rules.Language)
	all := []Preview{}
	for _, e := range t.phrases {
		message := t.file.Messages[e.ID]
		if known, needless := t.start(e); message == nil && !needless {
			message = known
		}
		if message != nil && !message.Empty() {
			s := sampler{t: t, words: words, message: message, uses: append(message.Uses(), t.library.uses(e.ID)...)}
			all = append(all, Preview{e.ID, s.texts()})
		}
	}
	return all
}

type sampler struct {
	t       *Translation
	words   *lang.Catalog
	message *lang.Message
	uses    []lang.Use // in every language, which together tell a piece from a number
}

var genders = []string{"m", "f", "n"}

func (s sampler) texts() (texts []string) {
	add := func(values *state.Record) {
		if text := s.words.Text(s.message.ID, values); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	numbers := lang.PluralSamples(s.t.Tag)
	for _, gender := range genders {
		if gender == "n" && !s.any("", func(use lang.Use) bool { return slices.Contains(use.Choices, "n") }) {
			continue
		}
		for _, n := range numbers {
			add(s.values(gender, n))
		}
	}
	for _, use := range s.message.Uses() {
		for _, key := range use.Choices {
			if slices.Contains(genders, key) || counts(use) && slices.Contains(lang.Categories, key) {
				continue
			}
			for _, n := range numbers {
				if values := s.values("m", n); s.choose(values, use.Name, key) {
					add(values)
				}
			}
		}
	}
	return texts
}

// any reports whether some use of the named placeholder, or of any for "", is like that.
func (s sampler) any(name string, like func(lang.Use) bool) bool {
	return slices.ContainsFunc(s.uses, func(use lang.Use) bool { return (name == "" || use.Name == name) && like(use) })
}

func gendered(use lang.Use) bool {
	return use.Form != "" || use.Name == "who" || use.Name == "foe" ||
		slices.ContainsFunc(use.Choices, func(key string) bool { return slices.Contains(genders, key) })
}

func (s sampler) values(gender string, n int) *state.Record {
	values, pieces := new(state.Record).Add("count", n), 0
	for _, use := range s.message.Uses() {
		switch {
		case values.Index(use.Name) >= 0:
		case s.any(use.Name, gendered):
			values.Add(use.Name, s.figure(gender, pieces))
			pieces++
		case s.any(use.Name, counts):
			values.Add(use.Name, n)
		case use.Choices != nil:
			s.choose(values.Add(use.Name, nil), use.Name, use.Choices[0])
		}
	}
	return values
}

// choose sets a value so that it takes the choice key, and reports whether there is such a value to set.
func (s sampler) choose(values *state.Record, name, key string) bool {
	i := values.Index(name)
	if i < 0 {
		return false
	}
	_, isFigure := values.Values[i].(vm.Identity)
	n, err := strconv.Atoi(key)
	switch {
	case isFigure && key == "other":
		values.Values[i] = vm.Identity{Name: sampleNames["m"][0]}
	case isFigure:
		values.Values[i] = vm.Identity{Kind: key}
	case err == nil:
		values.Values[i] = n
	case key == "other":
		values.Values[i] = "{" + name + "}"
	default:
		values.Values[i] = key
	}
	return true
}

var sampleNames = map[string][]string{"m": {"Marco", "Hugo"}, "f": {"Livia", "Rosa"}, "n": {"X", "Y"}}

// figure returns the nth piece of a message: of a kind that suits the gender, or else a person with a name.
func (s sampler) figure(gender string, nth int) vm.Identity {
	var suited []vm.Identity
	for _, mode := range s.t.library.rules.Modes {
		for _, kind := range mode.Entrant.Kinds.Names() {
			own := "m"
			if message, tag := s.words.Lookup(kind + ".gender"); message != nil && tag == s.t.Tag {
				own = s.words.Name(kind + ".gender")
			}
			if _, tag := s.words.Lookup(kind + ".f"); own == gender || gender == "f" && tag == s.t.Tag {
				suited = append(suited, vm.Identity{Kind: kind, Gender: gender})
			}
		}
	}
	if len(suited) == 0 {
		return vm.Identity{Name: sampleNames[gender][nth%2], Gender: gender}
	}
	return suited[nth%len(suited)]
}
