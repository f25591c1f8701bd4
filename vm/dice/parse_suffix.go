package dice

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A die that explodes no more often than this has a chance under 1e-45 of reaching MaxExplosions.
const maxFuse = 0.9

// A die that is rolled again no more often than this stops within a hundred throws, on average.
const maxAgain = 0.99

var ruleWords = map[string]rule{"kh": keepHighest, "kl": keepLowest, "dh": dropHighest, "dl": dropLowest}

// suffixes reads a roll again and a !, in either order, then a keep or a drop, and then a count of successes.
func (p *parser) suffixes(dice *pool) (err error) {
	dice.explodes = p.take("!")
	if dice.once = p.take("ro"); dice.once || p.take("rr") {
		if err := p.rollAgain(dice); err != nil {
			return err
		}
	}
	if dice.explodes = dice.explodes || p.take("!"); dice.explodes {
		if err := dice.arm(); err != nil {
			return err
		}
	}
	if dice.rule = p.rule(); dice.rule != keepAll {
		p.skip(2)
		err = p.amount(dice)
	}
	if err == nil && p.take("cs") {
		dice.success, err = p.test()
	}
	return cmp.Or(err, p.ambiguous(dice))
}

func (p *parser) rollAgain(dice *pool) (err error) {
	word := map[bool]string{true: "ro", false: "rr"}[dice.once]
	sign, strict := p.rest[:min(1, len(p.rest))], (p.at("<") || p.at(">")) && !p.at("<=") && !p.at(">=")
	if dice.again, err = p.test(); err != nil {
		return err
	}
	bound, beyond := dice.again.high, dice.again.high+1
	if sign == ">" {
		bound, beyond = dice.again.low, dice.again.low-1
	}
	switch again := dice.rolledAgain(); {
	case strict:
		return fmt.Errorf("rollers disagree on whether %s%s%d takes in the %[3]d; write %s%[1]s%[2]s=%[3]d if it does, or %[4]s%[1]s%[2]s=%[5]d if not",
			word, sign, beyond, dice.plain(), bound)
	case again == 0:
		return fmt.Errorf("%s has no such face to roll again; name one that it has", dice.name)
	case again > maxAgain && !dice.once:
		return fmt.Errorf("%s would be rolled again for ever, or nearly; list the faces that stand, such as d{2..6}", dice.name)
	case !dice.once:
		p.expr.again += dice.count * int(1/(1-again))
	}
	return nil
}

// test reads a face, or a comparison with one.
func (p *parser) test() (test, error) {
	sign := ""
	for _, known := range []string{"<=", ">=", "<", ">", "="} {
		if sign == "" && p.take(known) {
			sign = known
		}
	}
	n, err := p.face()
	tests := map[string]test{"<=": {-endless, n, true}, "<": {-endless, n - 1, true}, ">=": {n, endless, true}, ">": {n + 1, endless, true}}
	return cmp.Or(tests[sign], test{n, n, true}), err
}

// arm readies a pool that explodes.
func (p *pool) arm() error {
	p.last = p.die.belowTop()
	switch fuse := p.fuse(); {
	case p.last.sides == 0:
		return fmt.Errorf("%s! would explode for ever; leave out the !, or give it a lower face", p.name)
	case fuse > maxFuse:
		return fmt.Errorf("%s! explodes more than 9 times in 10; give it more low faces", p.name)
	case fuse == 0:
		return fmt.Errorf("%s never keeps its highest face, so it cannot explode; leave out the !, or let that face stand", p.name)
	}
	return nil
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
	case p.at("ro"), p.at("rr"), p.at("cs"):
		return fmt.Errorf("dice take one of each suffix, in this order: ro or rr, !, a keep or drop, cs; write it like %sro<=2!kh1", plain)
	case word == "r":
		return fmt.Errorf("rollers disagree on r; write %sro%s to roll that face again once, or %[1]srr%[2]s until it is gone", plain, n)
	case strings.Contains("<>=", word):
		signs := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "<>="))]
		return fmt.Errorf("rollers disagree on whether %s tests the total or counts dice; roll %s and compare the total, or write %[2]scs%[1]s%[3]s to count the dice", signs, plain, n)
	}
	return nil
}
