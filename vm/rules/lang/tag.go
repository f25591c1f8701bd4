package lang

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Canonical spells a tag or a locale in the one way that tags are compared: es_mx.UTF-8 is es-MX.
func Canonical(tag string) string {
	if end := strings.IndexAny(tag, ".@"); end >= 0 {
		tag = tag[:end]
	}
	tag = strings.ToLower(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"))
	if parsed, err := language.Parse(tag); err == nil {
		return parsed.String()
	}
	return tag
}

// Base returns a tag without its region: es for es-MX.
func Base(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return base
}

// lineage returns a tag and those that it falls back to within its language: es-MX, es-419, es.
func lineage(tag string) []string {
	tags := []string{tag}
	if parsed, err := language.Parse(tag); err == nil {
		for parent := parsed.Parent(); !parent.IsRoot(); parent = parent.Parent() {
			tags = append(tags, parent.String())
		}
	}
	return slices.Compact(append(tags, Base(tag)))
}

// Tags returns the languages that the layers have files for, sorted.
func Tags(layers []Layer) []string {
	var tags []string
	for _, file := range slices.Concat(layers...) {
		tags = append(tags, Canonical(file.Tag))
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// choose returns the tag in have that best serves the first wanted language that it can serve, or "".
func choose(want, have []string) string {
	for _, wanted := range want {
		wanted = Canonical(wanted)
		for _, tag := range lineage(wanted) {
			if slices.Contains(have, tag) {
				return tag
			}
		}
		// Another region's wording, pt-BR for pt, is still better than another language.
		if i := slices.IndexFunc(have, func(tag string) bool { return Base(tag) == Base(wanted) }); i >= 0 {
			return have[i]
		}
	}
	return ""
}

var (
	// Categories lists every plural form that a language may have.
	Categories = []string{"zero", "one", "two", "few", "many", "other"}
	formNames  = map[plural.Form]string{
		plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
	}
	// The library answers "other" for every number both in these languages, which have no plural, and in
	// those that it has no rules for, such as Latin.
	noPlural = strings.Fields("bm bo dz id ig ii ja jbo jv kde kea km ko lkt lo ms my nqo sah ses sg su th to tpi vi wo yo yue zh")
)

// pluralRules returns the language whose rules serve for tag.
func pluralRules(tag string) language.Tag {
	parsed, err := language.Parse(tag)
	if err != nil {
		parsed = language.Make(Base(tag))
	}
	if plural.Cardinal.MatchPlural(parsed, 1, 0, 0, 0, 0) == plural.Other && !slices.Contains(noPlural, Base(tag)) {
		return language.English
	}
	return parsed
}

// category returns the plural category of a number as it is shown, such as "-1" or "2.5".
func category(rules language.Tag, number string) string {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(number, "-"), ".")
	digits := []byte(whole + fraction)
	for i := range digits {
		digits[i] -= '0'
	}
	return formNames[plural.Cardinal.MatchDigits(rules, digits, len(whole), len(fraction))]
}

// PluralForms returns the forms that a plural message needs in a language, for whole numbers.
func PluralForms(tag string) []string {
	const enough = 200 // every rule repeats by the hundred
	rules, used := pluralRules(Canonical(tag)), map[string]bool{"other": true}
	for n := range enough {
		used[category(rules, strconv.Itoa(n))] = true
	}
	return slices.DeleteFunc(slices.Clone(Categories), func(form string) bool { return !used[form] })
}

// PluralSamples returns a whole number for each plural form that whole numbers take in a language.
func PluralSamples(tag string) []int {
	const enough = 200
	rules, seen := pluralRules(Canonical(tag)), map[string]bool{}
	var samples []int
	for i := range enough {
		n := (i + 1) % enough // 0 comes last, so that it stands only for a form of its own
		if form := category(rules, strconv.Itoa(n)); !seen[form] {
			samples, seen[form] = append(samples, n), true
		}
	}
	return samples
}
