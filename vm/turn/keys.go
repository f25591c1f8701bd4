package turn

// Keys lists the keys that a ruleset writes for each kind of step. The first names the kind.
var Keys = [][]string{
	{"each", "order", "when", "together"},
	{"repeat", "until", "when"},
	{"run", "when"},
	{"tied", "order", "when"},
	{"play", "groups", "after", "when"},
}

// Kinds returns the first key of each.
func Kinds() (kinds []string) {
	for _, keys := range Keys {
		kinds = append(kinds, keys[0])
	}
	return kinds
}
