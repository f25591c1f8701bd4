package script

import "lanista/vm/fault"

// Lines returns where each statement of one layer's files begins.
func (p *Program) Lines(layer int) []fault.Place {
	var places []fault.Place
	for i, chunk := range p.plain[layer] {
		for _, line := range chunk.Lines() {
			places = append(places, fault.Place{File: p.Layers[layer][i].Name, Line: line})
		}
	}
	return places
}
