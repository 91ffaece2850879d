package fold_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// support is what the programs call. Each call leaves its number in the trace.
const support = `package programs

import "fmt"

type tracer struct {
	Calls []any
	fuel  int
	few   []bool
}

func (t *tracer) log(values ...any) { t.Calls = append(t.Calls, values...) }
func (t *tracer) num(n int) int     { t.log(n); return n }
func (t *tracer) odd(n int) bool    { t.log(n); return (n+len(t.Calls))%2 == 1 }
func (t *tracer) two(n int) (int, bool) { return n, t.odd(n) }
func (t *tracer) more() bool        { t.fuel--; return t.fuel > 0 }

// impostor stands where the package of the gates would.
type impostor struct{ Cache, Other int }

func (impostor) Enabled(int) bool { return false }

type record struct {
	a  int
	on bool
}

var (
	a, b   = 100, 200
	on, ok = false, true
)

func Run(program func(*tracer) int) (trace string) {
	t := &tracer{fuel: 12, few: []bool{true}}
	a, b, on, ok = 100, 200, false, true
	defer func() { trace = fmt.Sprintln(append(t.Calls, recover())...) }()
	t.log(program(t))
	return ""
}
`

var (
	intNames  = []string{"a", "b"}
	boolNames = []string{"on", "ok"}
)

// writer makes up a program that compiles and ends. It has few names, so that they often hide each other.
type writer struct {
	*rand.Rand
	count int
	// labels are those of the loops around the statement that is being written, within its function.
	labels []string
	inLoop bool
	// hidesResult is set where a bare return would not compile.
	hidesResult bool
	canBreak    bool
}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) number() int {
	w.count++
	return w.count
}

func (w *writer) integer() string {
	return w.pick("a", "b", "a + 1", "7", fmt.Sprintf("t.num(%d)", w.number()), `len(strings.Repeat("x", 2))`, "len(strconv.Itoa(b))", "(record{a: b}).a")
}

func (w *writer) condition(depth int) string {
	if depth == 0 {
		const ask = "features.Enabled(features.Cache)"
		return w.pick(ask, ask, ask, ask, "!"+ask, "!"+ask, "on", "ok", "!on", "true", "a > 7", "features.Enabled(features.Other)", fmt.Sprintf("t.odd(%d)", w.number()), fmt.Sprintf("t.odd(%d)", w.number()))
	}
	switch w.IntN(12) {
	case 0, 1, 2:
		return w.condition(depth-1) + w.pick(" && ", " || ", " &&\n", " || // why\n") + w.condition(depth-1)
	case 3:
		return w.pick("(", "!(") + w.condition(depth-1) + ")"
	case 4:
		return "(" + w.condition(depth-1) + ")" + w.pick(" == ", " != ") + "(" + w.condition(0) + ")"
	case 5:
		return w.pick("t.few[a%8/7]", "(record{on: on}).on", "func() bool { return "+w.condition(depth-1)+" }()")
	}
	return w.condition(0)
}

// use reads a variable, often in a branch that folding deletes.
func (w *writer) use(name string) string {
	call := fmt.Sprintf("t.log(%s)", name)
	return w.pick(call, "if "+w.condition(0)+" {\n"+call+"\n}", "if "+w.condition(0)+" {\n"+call+"\n}") + "\n"
}

// block writes statements in a scope that has some names already, and reads every name of that scope.
func (w *writer) block(depth int, declared ...string) string {
	outer := w.hidesResult
	defer func() { w.hidesResult = outer }()
	var text strings.Builder
	for range w.IntN(4) {
		w.hidesResult = w.hidesResult || slices.Contains(declared, "a")
		if w.IntN(3) == 0 {
			text.WriteString(w.declaration(&declared))
		} else {
			text.WriteString(w.statement(depth))
		}
		text.WriteString(w.pick("\n", "\n", "\n\n"))
	}
	w.hidesResult = w.hidesResult || slices.Contains(declared, "a")
	for _, name := range declared {
		text.WriteString(w.use(name))
	}
	if w.IntN(4) == 0 {
		text.WriteString(w.exit() + "\n")
	}
	return text.String()
}

func (w *writer) declaration(declared *[]string) string {
	number, flag := w.pick(intNames...), w.pick(boolNames...)
	hasNumber, hasFlag := slices.Contains(*declared, number), slices.Contains(*declared, flag)
	switch kind := w.IntN(3); {
	case kind == 0 && !hasNumber:
		*declared = append(*declared, number)
		return fmt.Sprintf(w.pick("%s := %s", "var %s = %s", "var (\n%s int = %s\n)"), number, w.integer())
	case kind == 1 && !hasFlag:
		*declared = append(*declared, flag)
		return fmt.Sprintf(w.pick("%s := %s", "var %s bool = %s"), flag, w.condition(1))
	case hasNumber && hasFlag:
		return fmt.Sprintf("%s, %s = %s, %s", number, flag, w.integer(), w.condition(1))
	}
	*declared = slices.Compact(slices.Sorted(slices.Values(append(*declared, number, flag))))
	return number + ", " + flag + " := " + w.pick(fmt.Sprintf("t.two(%d)", w.number()), w.integer()+", "+w.condition(1))
}

func (w *writer) exit() string {
	exits := []string{"return " + w.integer(), "return 0", "panic(1)"}
	if !w.hidesResult {
		exits = append(exits, "return")
	}
	if w.canBreak {
		exits = append(exits, "break", "break")
	}
	if w.inLoop {
		exits = append(exits, "continue", w.pick("continue ", "break ")+w.pick(w.labels...))
	}
	return w.pick(exits...)
}

func (w *writer) statement(depth int) string {
	if depth > 0 {
		kinds := []func(int) string{w.branch, w.branch, w.branch, w.branch, w.choice, w.loop, w.closure, w.rarity}
		if kind := w.IntN(len(kinds) + 2); kind < len(kinds) {
			return kinds[kind](depth - 1)
		}
	}
	n := w.number()
	return w.pick(
		fmt.Sprintf("// above %[1]d.\nt.log(-%[1]d) // beside %[1]d.", n),
		fmt.Sprintf("t.log(%d, %s)", n, w.condition(2)),
		w.pick(intNames...)+w.pick(" = ", " += ")+w.integer(),
		w.pick(boolNames...)+" = "+w.condition(1),
		w.pick("b++", "*(&on) = ok", "defer t.log(a)"),
	)
}

func (w *writer) branch(depth int) string {
	init, use := "", ""
	outer := w.hidesResult
	defer func() { w.hidesResult = outer }()
	if w.IntN(5) == 0 {
		var declared []string
		init = w.declaration(&declared) + "; "
		if strings.HasPrefix(init, "var") {
			init, declared = "t.log(0); ", nil
		}
		for _, name := range declared {
			use += w.use(name)
		}
		w.hidesResult = outer || slices.Contains(declared, "a")
	}
	text := "if " + init + w.condition(2) + " {\n" + use + w.block(depth) + "}"
	switch w.IntN(4) {
	case 0:
		return text + " else {\n" + w.block(depth) + "}"
	case 1:
		return text + " else " + w.branch(depth)
	}
	return text
}

func (w *writer) choice(depth int) string {
	outer := w.canBreak
	w.canBreak = true
	defer func() { w.canBreak = outer }()
	var clauses []string
	for range 1 + w.IntN(3) {
		clauses = append(clauses, w.pick("case ", "case ", "// A case.\ncase ", "case "+w.condition(0)+", ")+w.condition(1)+":\n"+w.block(depth))
	}
	if w.IntN(2) == 0 {
		clauses = slices.Insert(clauses, w.IntN(len(clauses)+1), "default:\n"+w.block(depth))
	}
	return "switch " + w.pick("", "", "", "", "t.log(0); ", w.condition(0)) + " {\n" + strings.Join(clauses, w.pick("", "", "", "\n", "fallthrough\n")) + "}"
}

func (w *writer) loop(depth int) string {
	outer := *w
	label := fmt.Sprintf("loop%d", w.number())
	w.labels, w.inLoop, w.canBreak = append(slices.Clone(w.labels), label), true, true
	header, use := w.pick("", w.condition(1), "t.log(0); "+w.condition(1)+"; b++", "range 2"), ""
	if w.IntN(3) == 0 {
		header, use = "b, on := range []bool{true, false}", w.use("b")+w.use("on")
	}
	text := "for " + header + " {\nif !t.more() {\nbreak\n}\n" + use + w.block(depth) + "}"
	w.labels, w.inLoop, w.canBreak = outer.labels, outer.inLoop, outer.canBreak
	if strings.Contains(text, label+"\n") {
		return label + ":\n" + text
	}
	return text
}

func (w *writer) function(depth int) string {
	outer := *w
	w.labels, w.inLoop, w.canBreak, w.hidesResult = nil, false, false, false
	body := w.block(depth)
	w.labels, w.inLoop, w.canBreak, w.hidesResult = outer.labels, outer.inLoop, outer.canBreak, outer.hidesResult
	// The result is in the scope of the body, which may declare that name itself only further in.
	if w.IntN(2) == 0 {
		body = "if " + w.condition(0) + " {\n" + body + "}\n"
	} else {
		body = "{\n" + body + "}\n"
	}
	return "(a int) {\nb := 3\n" + body + w.use("b") + w.pick("return\n", "if "+w.condition(1)+" {\nreturn 1\n} else {\nreturn 2\n}\n") + "}"
}

func (w *writer) closure(depth int) string {
	if w.IntN(3) == 0 {
		return "func() { if " + w.condition(0) + " { t.log(a) } }()"
	}
	return w.pick("t.log(func() ", "defer t.log(func() ") + w.function(depth) + "())"
}

func (w *writer) rarity(depth int) string {
	outer := w.canBreak
	defer func() { w.canBreak = outer }()
	switch w.IntN(4) {
	case 0:
		return "{\nfeatures := impostor{}\nt.log(features.Cache)\n" + w.block(depth) + "}"
	case 1:
		w.canBreak = true
		return "switch b := any(b).(type) {\ncase int:\n" + w.block(depth, "b") + "}"
	case 2:
		w.canBreak = true
		return "select {\ncase b := <-time.After(0):\n" + w.use("b.IsZero()") + "}"
	}
	label := fmt.Sprintf("skip%d", w.number())
	return "if " + w.condition(1) + " {\ngoto " + label + "\n}\n" + w.branch(depth) + "\n" + label + ":\nt.log(0)"
}

// program returns a file with one function, which reads the gate at least once.
func program(seed uint64, name string) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	function := strings.Replace(w.function(3), "\n", "\nt.log(features.Enabled(features.Cache))\n", 1)
	imports := ""
	for _, name := range []string{"strconv", "strings", "time"} {
		if strings.Contains(function, name+".") {
			imports += fmt.Sprintf("%q\n", name)
		}
	}
	return fmt.Sprintf("package programs\n\nimport (\n%s\n\"example.com/widgets/features\"\n)\n\nfunc %s(t *tracer) %s\n", imports, name, function)
}
