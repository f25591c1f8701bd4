package editor

import (
	"encoding/json"
	"maps"
	"slices"

	"lanista/vm/rules/ruleset"
	"lanista/vm/turn"
)

// A shape is a piece of JSON Schema. Nothing is ever required, since a variant states only what differs.
type shape map[string]any

var (
	anything = shape{}
	text     = shape{"type": "string"}
	whole    = shape{"type": "integer"}
	flag     = shape{"type": "boolean"}
	scalar   = shape{"type": []string{"string", "number", "boolean"}}
	plain    = shape{"type": []string{"string", "number", "boolean", "array"}} // a value, or a formula
)

func ref(name string) shape       { return shape{"$ref": "#/definitions/" + name} }
func either(of ...shape) shape    { return shape{"anyOf": of} }
func listOf(item shape) shape     { return shape{"type": "array", "items": item} }
func oneOrMore(item shape) shape  { return either(item, listOf(item)) }
func choice(among []string) shape { return shape{"enum": among} }

func (s shape) says(description string) shape {
	if s["$ref"] != nil { // whatever stands beside a $ref is ignored
		s = shape{"allOf": []shape{s}}
	}
	s = maps.Clone(s)
	s["description"] = description
	return s
}

// named is a table whose keys are the writer's own names.
func named(value shape) shape {
	return shape{"type": "object", "properties": shape{"house_rule": houseRule}, "additionalProperties": value}
}

// keyed is a table with the keys that the loader accepts. One that is not described here may hold anything.
func keyed(keys []string, described map[string]shape) shape {
	properties := shape{"house_rule": houseRule}
	for _, key := range keys {
		if properties[key] = described[key]; described[key] == nil {
			properties[key] = anything
		}
	}
	return shape{"type": "object", "properties": properties, "additionalProperties": false}
}

func closed(described map[string]shape) shape {
	return keyed(slices.Sorted(maps.Keys(described)), described)
}

// editable is one item, a list of them, or a variant's edits to its parent's list.
func editable(item shape) shape { return oneOrMore(either(item, edit(item))) }

func edit(item shape) shape {
	return closed(map[string]shape{
		"append":  oneOrMore(item).says("Items to add at the end of the parent's list."),
		"prepend": oneOrMore(item).says("Items to add at the start of the parent's list."),
		"insert":  oneOrMore(item).says("Items to add beside the one that before or after names."),
		"drop":    oneOrMore(scalar).says("Items to take out of the parent's list."),
		"before":  scalar.says("The item that insert goes before."),
		"after":   scalar.says("The item that insert goes after."),
	})
}

// Schema returns the JSON Schema of ruleset.toml and of the files under tables/.
func Schema() string {
	schema := keyed(ruleset.Keys, topKeys())
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "A Lanista ruleset"
	steps := []shape{text}
	for _, keys := range turn.Keys {
		step := keyed(keys, stepKeys)
		step["required"] = keys[:1]
		steps = append(steps, step)
	}
	schema["definitions"] = shape{
		"step": either(steps...), "steps": editable(ref("step")), "names": editable(text),
		"value": either(plain, edit(anything)),
	}
	data, _ := json.MarshalIndent(schema, "", "  ") // it holds only maps, lists and scalars
	return string(data) + "\n"
}
