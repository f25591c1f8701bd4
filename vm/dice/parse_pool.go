package dice

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var d66 = die{sides: 36, listed: []int{
	11, 12, 13, 14, 15, 16, 21, 22, 23, 24, 25, 26, 31, 32, 33, 34, 35, 36,
	41, 42, 43, 44, 45, 46, 51, 52, 53, 54, 55, 56, 61, 62, 63, 64, 65, 66,
}}

// pool reads all that follows the d of count dice.
func (p *parser) pool(count int) (*node, error) {
	if count == 0 {
		return nil, errors.New("there must be at least 1 die; write 0 for no dice")
	}
	if p.expr.dice += count; p.expr.dice > MaxDice {
		return nil, fmt.Errorf("there are over %d dice; split them into several rolls", MaxDice)
	}
	from := p.rest
	d, err := p.die()
	if err != nil {
		return nil, err
	}
	name := "d" + strings.Join(strings.Fields(strings.TrimSuffix(from, p.rest)), "")
	dice := &pool{name: name, die: d, last: d, count: count}
	if err := p.suffixes(dice); err != nil {
		return nil, err
	}
	size := count * max(-d.face(0), d.top(), 1)
	if dice.explodes {
		size *= MaxExplosions + 1
		p.expr.fuses += count
	}
	p.expr.pools = append(p.expr.pools, dice)
	return &node{pool: dice, size: size}, nil
}

var errSides = fmt.Errorf("a die must have 1 to %d sides", MaxSides)

func (p *parser) die() (die, error) {
	switch {
	case p.take("%"):
		return die{sides: 100, first: 1}, nil
	case p.take("{"):
		return p.faceList()
	case p.take("f"):
		return die{sides: 3, first: -1}, nil
	}
	sides, err := p.number("the number of sides")
	switch {
	case err != nil:
		return die{}, err
	case sides == 0:
		return die{}, fmt.Errorf("%w; write d%% for 1 to 100, or d{0..9} for 0 to 9", errSides)
	case sides > MaxSides:
		return die{}, errSides
	case sides == 66:
		return d66, nil
	}
	return die{sides: sides, first: 1}, nil
}

// faceList reads faces and runs of faces, up to the closing brace.
func (p *parser) faceList() (die, error) {
	var faces []int
	for {
		run, err := p.run()
		if err != nil {
			return die{}, err
		}
		if faces == nil && p.take("}") {
			return run, nil
		}
		if len(faces)+run.sides > MaxListed {
			return die{}, fmt.Errorf("a list may have at most %d faces", MaxListed)
		}
		for i := range run.sides {
			faces = append(faces, run.face(i))
		}
		if p.take("}") {
			slices.Sort(faces)
			return die{sides: len(faces), listed: faces}, nil
		}
		if !p.take(",") {
			return die{}, p.unexpected(`",", ".." or "}"`)
		}
	}
}

func (p *parser) run() (die, error) {
	first, err := p.face()
	last := first
	if err == nil && p.take("..") {
		last, err = p.face()
	}
	switch {
	case err != nil:
		return die{}, err
	case last < first:
		return die{}, fmt.Errorf("%d..%d runs backwards; write %[2]d..%[1]d", first, last)
	case last-first >= MaxSides:
		return die{}, errSides
	}
	return die{sides: last - first + 1, first: first}, nil
}

func (p *parser) face() (int, error) {
	sign := 1
	if !p.take("+") && p.take("-") {
		sign = -1
	}
	n, err := p.number("a face")
	if n > MaxFace {
		return 0, fmt.Errorf("a face must be within %d of zero", MaxFace)
	}
	return sign * n, err
}
