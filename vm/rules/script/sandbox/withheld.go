package sandbox

// Withheld explains a part of Lua's library that is left out, such as "math.random". For any other name it returns "".
func Withheld(name string) string {
	if instead, ok := withheld[name]; ok {
		return unavailable(name, instead)
	}
	return ""
}
