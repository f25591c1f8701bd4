package sandbox

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"lanista/vm/fault"
)

// Limits on a file.
const (
	maxSourceBytes = 512 << 10
	maxNesting     = 500    // each elseif and each term of a sum is a level
	maxFunctions   = 2000   // gopher-lua takes 16 KB for each
	maxNodes       = 25_000 // statements, values and names: gopher-lua's compiler costs their square
	maxLocals      = 200    // as in Lua 5.1
	maxUpvalues    = 60     // as in Lua 5.1
)

// A Source is a file of Lua. Name is the file as errors show it.
type Source struct{ Name, Text string }

// IsShared reports whether a file is an include's. A ruleset's own are in its scripts folder.
func IsShared(file string) bool { return path.Dir(file) == "shared" }

// Options say how to compile.
type Options struct {
	// Reserved are globals that scripts may not assign, beside those of the library.
	Reserved []string
	// FirstOnly are global functions G with a twin, G+"$1", to call where only the first result is used.
	FirstOnly []string
	// Watch makes the chunk report to Box.OnLine and Box.OnIndex.
	Watch bool
	// Vague lets the chunk's numbers be of the type Vague, and has it tell NoteGlobal how it reads the globals that are Noted.
	Vague bool
	Noted []string
	// Trace makes it hand its operators, reads, writes and calls of Go to Box.OnWork.
	Trace bool
}

// A Chunk is a compiled file. Any number of Boxes may load it at once.
type Chunk struct {
	name    string
	proto   *lua.FunctionProto
	lines   []int
	nodes   int
	globals map[*ast.IdentExpr]bool
	// sites are the nodes of the file as written. Each instruction carries an index into them
	// in place of a line, so that an error can name what the instruction was working on.
	sites []ast.PositionHolder
}

// Lines returns the lines on which statements begin, in order.
func (c *Chunk) Lines() []int { return slices.Clone(c.lines) }

// Start returns the file's first line.
func (c *Chunk) Start() fault.Place { return fault.Place{File: c.name, Line: 1} }

// Size counts the file's statements, values and names. A function counts as a dozen.
func (c *Chunk) Size() int { return c.nodes }

// Parse returns the tree of a file as it is written. The tree is shallow enough to walk by recursion.
func Parse(src Source) ([]ast.Stmt, error) {
	tree, err := read(src)
	if err != nil {
		return nil, err
	}
	if _, err := newRewriter(src.Name, Options{}).file(tree); err != nil {
		return nil, err
	}
	return tree, nil
}

func read(src Source) ([]ast.Stmt, error) {
	if len(src.Text) > maxSourceBytes {
		return nil, fault.Place{File: src.Name, Line: 1}.Errorf("the file is over %d KB; split it into several", maxSourceBytes>>10)
	}
	src.Text = strings.TrimPrefix(src.Text, "\uFEFF")
	tree, err := parse.Parse(strings.NewReader(src.Text), src.Name)
	if err != nil {
		return nil, syntaxFault(src, err)
	}
	return tree, nil
}

// Compile checks a file and makes it ready to load. Its errors are of type *fault.Fault.
func Compile(src Source, opts Options) (*Chunk, error) {
	tree, err := read(src)
	if err != nil {
		return nil, err
	}
	r := newRewriter(src.Name, opts)
	if tree, err = r.file(tree); err != nil {
		return nil, err
	}
	chunk := r.chunk
	if chunk.proto, err = lua.Compile(tree, src.Name); err != nil {
		return nil, chunk.tooComplex(err)
	}
	chunk.nodes = r.nodes + r.functions*maxNodes/maxFunctions
	chunk.lines = slices.Sorted(maps.Keys(r.lines))
	chunk.link(chunk.proto, r.hidden)
	return chunk, nil
}

// tooComplex words all that gopher-lua's compiler can still refuse: a lack of registers.
func (c *Chunk) tooComplex(err error) error {
	place := c.Start()
	var refusal *lua.CompileError
	if errors.As(err, &refusal) {
		place.Line = c.sites[refusal.Line].Line()
	}
	return place.Errorf("the code that starts here holds too many locals or values at once (about 200); split it into smaller functions")
}

// The layout of a gopher-lua instruction.
const (
	opcodeShift   = 26
	registerShift = 18
	registerMask  = 0xff << registerShift
	constantMask  = 1<<registerShift - 1
	jumpBias      = constantMask >> 1
	keyShift      = 9
	keyMask       = 0xff << keyShift
	isConstantKey = 0x100 << keyShift
	hashSizeMask  = 0x1ff << keyShift
	tableMask     = 0x1ff
)

// loadConstant makes an instruction load a value into its register.
func loadConstant(proto *lua.FunctionProto, pc int, value lua.LValue) {
	proto.Code[pc] = uint32(lua.OP_LOADK)<<opcodeShift | proto.Code[pc]&registerMask | uint32(len(proto.Constants))
	proto.Constants = append(proto.Constants, value)
}

// link turns each read of a hidden global into the load of a constant, which is quicker and which
// no script can reach, and leaves the chunk as the last constant, for frameAt to find.
func (c *Chunk) link(proto *lua.FunctionProto, hidden map[string]lua.LValue) {
	for pc, code := range proto.Code {
		switch int(code >> opcodeShift) {
		case lua.OP_GETGLOBAL:
			if value, ok := hidden[proto.Constants[code&constantMask].String()]; ok {
				loadConstant(proto, pc, value)
			}
		case lua.OP_GETTABLEKS: // which would copy its key to the heap for each __index
			proto.Code[pc] = uint32(lua.OP_GETTABLE)<<opcodeShift | code&(1<<opcodeShift-1)
		case lua.OP_NEWTABLE:
			if code&hashSizeMask == 0 { // or the first key would make room for 32
				proto.Code[pc] |= 1 << keyShift
			}
		}
	}
	proto.IsVarArg &^= lua.VarArgNeedsArg // Lua 5.0's table `arg` would be made outside the budget
	proto.Constants = append(proto.Constants, &lua.LUserData{Value: c})
	for _, inner := range proto.FunctionPrototypes {
		c.link(inner, hidden)
	}
}

// A frame is a running Lua function, and the node that it has reached.
type frame struct {
	fn    *lua.LFunction
	chunk *Chunk
	node  ast.PositionHolder
}

func frameAt(fn *lua.LFunction, site int) frame {
	if constants := fn.Proto.Constants; len(constants) > 0 {
		if last, ok := constants[len(constants)-1].(*lua.LUserData); ok {
			chunk := last.Value.(*Chunk)
			if site == 0 {
				site = fn.Proto.LineDefined
			}
			return frame{fn, chunk, chunk.sites[min(site, len(chunk.sites)-1)]}
		}
	}
	return frame{}
}

func (f frame) place() fault.Place {
	if f.chunk == nil {
		return fault.Place{}
	}
	return fault.Place{File: f.chunk.name, Line: f.node.Line()}
}
