package dice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A die that explodes no more often than this has a chance under 1e-45 of reaching MaxExplosions.
const maxFuse = 0.9

var d66 = die{sides: 36, listed: []int{
	11, 12, 13, 14, 15, 16, 21, 22, 23, 24, 25, 26, 31, 32, 33, 34, 35, 36,
	41, 42, 43, 44, 45, 46, 51, 52, 53, 54, 55, 56, 61, 62, 63, 64, 65, 66,
}}

var ruleWords = map[string]rule{"kh": keepHighest, "kl": keepLowest, "dh": dropHighest, "dl": dropLowest}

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
	size := count * max(-d.face(0), d.top())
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
	case p.at("f"):
		return die{}, errors.New("dF is not known; write d{-1,0,1} for a Fudge die")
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

// suffixes reads ! and then a keep or a drop.
func (p *parser) suffixes(dice *pool) error {
	if p.take("!") {
		dice.explodes, dice.last = true, dice.die.belowTop()
		if dice.last.sides == 0 {
			return fmt.Errorf("%s! would explode for ever; leave out the !, or give it a lower face", dice.name)
		}
		if dice.fuse() > maxFuse {
			return fmt.Errorf("%s! explodes more than 9 times in 10; give it more low faces", dice.name)
		}
	}
	if dice.rule = p.rule(); dice.rule != keepAll {
		p.skip(2)
		if err := p.amount(dice); err != nil {
			return err
		}
	}
	return p.ambiguous(dice)
}

func (p *parser) rule() rule { return ruleWords[p.rest[:min(2, len(p.rest))]] }

func (p *parser) amount(dice *pool) (err error) {
	dice.n = 1
	if p.atDigit() {
		dice.n, err = p.number("a number")
	}
	keeps := dice.rule == keepHighest || dice.rule == keepLowest
	switch {
	case err != nil:
		return err
	case keeps && (dice.n == 0 || dice.n > dice.count):
		return fmt.Errorf("%s cannot keep %d; keep at least 1, and no more than are thrown", dice.plain(), dice.n)
	case !keeps && dice.n >= dice.count:
		return fmt.Errorf("%s cannot drop %d; leave at least 1 die", dice.plain(), dice.n)
	}
	return nil
}

// plain spells the pool without its suffixes.
func (p *pool) plain() string {
	if p.count == 1 {
		return p.name
	}
	return strconv.Itoa(p.count) + p.name
}

// ambiguous refuses a suffix that popular rollers read in different ways.
func (p *parser) ambiguous(dice *pool) error {
	if p.rest == "" {
		return nil
	}
	plain, word := dice.plain(), p.rest[:1]
	number := leadingDigits(strings.TrimLeft(p.rest, "abcdefghijklmnopqrstuvwxyz<>= "))
	n := cmp.Or(number, "1")
	switch {
	case p.rule() != keepAll:
		return errors.New("dice take one keep or drop, since rollers disagree on two; leave one out")
	case word == "!" && !dice.explodes:
		return fmt.Errorf("rollers disagree on ! after a keep or drop; put it first, as in %s!kh1, to explode and then choose", plain)
	case word == "!", dice.explodes && dice.rule == keepAll && strings.Contains("<>=p0123456789", word):
		return fmt.Errorf("rollers disagree on what follows !; write %s! to throw another die for each highest face", plain)
	case word == "k":
		return fmt.Errorf("rollers disagree on k; write %skh%s to keep the highest, or %[1]skl%[2]s the lowest", plain, n)
	case word == "d":
		return fmt.Errorf("rollers disagree on a second d; write %sdl%s to drop the lowest, or %[1]sdh%[2]s the highest", plain, n)
	case word == "r":
		return fmt.Errorf("rollers disagree on whether r rolls again once or until it misses; %s; for once, roll again in the hook", dice.without(n))
	case strings.Contains("<>=", word):
		return fmt.Errorf("rollers disagree on whether %s tests the total or counts dice; roll %s and compare the total, or %s", word, plain, dice.counting(p.rest, n))
	}
	return nil
}

// Advice lists faces only for a die as small as those on a table.
const mostAdvised = 20

// without spells the pool whose dice never show a face.
func (p *pool) without(face string) string {
	var faces []string
	for i := range min(p.die.sides, mostAdvised) {
		if other := strconv.Itoa(p.die.face(i)); other != face {
			faces = append(faces, other)
		}
	}
	if p.die.sides > mostAdvised || len(faces) == 0 || len(faces) == p.die.sides {
		return "list the faces that stand, such as d{2..6}"
	}
	list := strings.Join(faces, ",")
	if p.die.listed == nil && face == strconv.Itoa(p.die.first) {
		list = faces[0] + ".." + faces[len(faces)-1]
	}
	return fmt.Sprintf("write %s for dice that never show %s", p.relisted(list), face)
}

// counting spells the pool that counts the dice which pass a test, such as ">=5".
func (p *pool) counting(test, number string) string {
	target, err := strconv.Atoi(number)
	if err != nil || p.die.sides > mostAdvised {
		return "count with faces of 0 and 1, such as 3d{0,0,0,0,1,1}"
	}
	signs := test[:len(test)-len(strings.TrimLeft(test, "<>="))]
	faces := make([]string, p.die.sides)
	for i := range faces {
		faces[i] = "0"
		if strings.IndexByte(signs, "<=>"[1+cmp.Compare(p.die.face(i), target)]) >= 0 {
			faces[i] = "1"
		}
	}
	return fmt.Sprintf("write %s to count the dice %s %d", p.relisted(strings.Join(faces, ",")), signs, target)
}

func (p *pool) relisted(faces string) string {
	return (&pool{count: p.count, name: "d{" + faces + "}"}).plain()
}
