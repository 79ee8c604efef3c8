"""Seeded random programs, to compare the engine with Node and with itself.

A program is a classic script that always ends, and prints with `console.log` one string at a time. It catches its own
errors and prints only their names, so any two correct engines give the same output.
"""

import random

_PRELUDE = """\
const out = [];
function show(value, depth = 0) {
  if (typeof value === "function") return "function";
  if (typeof value === "bigint") return value + "n";
  if (typeof value === "string") return value.length > 40 ? value.length + ":" + value.slice(-40) : '"' + value + '"';
  if (value === null || typeof value !== "object") return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Error) return value.name;
  if (depth > 1) return "object";
  return "{" + Object.keys(value).slice(0, 8).map((key) => key + ":" + show(value[key], depth + 1)).join() + "}";
}
function log(value) { if (out.length < 400) out.push(show(value)); return value; }
function small(value) { return typeof value === "string" && value.length > 2000 ? value.slice(-700) : value; }
let fuel = 300;
"""
_LITERALS = (
    "0", "1", "2", "3", "7", "-1", "-0", "0.5", "-2.5", "255", "1e21", "2147483647", "-2147483648", "4294967296",
    "9007199254740991", "NaN", "Infinity", "true", "false", "null", "undefined", '""', '"a"', '"10"', '" 3 "', '"0"',
    '"ab".repeat(300)',
)  # fmt: skip
_BINARY = (
    "+", "+", "+", "-", "-", "*", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>",
    "<", "<=", ">", ">=", "==", "!=", "===", "!==", "&&", "||", "??",
)  # fmt: skip
_ASSIGNMENTS = "=", "=", "=", "-=", "*=", "%=", "|=", "^=", "<<=", ">>>=", "&&=", "||=", "??="
_KEYS = "a", "b", "c", "length"
_MATH = "floor", "abs", "max", "min", "sqrt", "round", "imul", "trunc"


def generate(seed):
    return _Writer(random.Random(seed)).program()


class _Writer:
    def __init__(self, chance):
        self.chance = chance
        self.variables = []  # those that may be assigned
        self.constants = []
        self.functions = []
        self.classes = []
        self.generators = []
        self.loops = []  # the labels of the loops around
        self.inside = "top"  # or the kind of function
        self.count = 0

    def pick(self, *choices):
        return self.chance.choice(choices)

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def program(self):
        strict = self.pick('"use strict";\n', "")
        parts = [self.declaration(2) for _ in range(3)]
        parts += [self.guarded(self.statement(3)) if self.pick(0, 1, 1) else self.definition(3) for _ in range(14)]
        ending = (
            "Promise.resolve().then(async () => { for (let i = 0; i < 60; i++) await 0; console.log(out.join(' ')); });"
        )
        return strict + _PRELUDE + "\n".join(parts) + "\n" + ending + "\n"

    def guarded(self, statement):
        return f"try {{ {statement} }} catch (error) {{ log(error); }}"

    # Expressions

    def expression(self, depth):
        if depth <= 0:
            names = self.variables + self.constants
            return self.pick(*names) if names and self.chance.random() < 0.65 else f"({self.pick(*_LITERALS)})"
        form = self.pick(
            self.operator, self.operator, self.operator, self.operator, self.unary, self.assignment, self.assignment,
            self.literal, self.member, self.member, self.call, self.call, self.other,
        )  # fmt: skip
        return form(lambda: self.expression(depth - self.pick(1, 1, 2)))

    def operator(self, sub):
        operator = self.pick(*_BINARY)
        return f"small({sub()} + {sub()})" if operator == "+" else f"({sub()} {operator} {sub()})"

    def unary(self, sub):
        return f"({self.pick('-', '+', '!', '~', 'typeof ', 'void ')}{sub()})"

    def place(self, sub):
        holder = self.expression(0)
        options = [f"{holder}.{self.pick(*_KEYS[:3])}", f"{holder}[{sub()} & 3]"]
        return self.pick(*self.variables) if self.variables and self.chance.random() < 0.75 else self.pick(*options)

    def assignment(self, sub):
        place = self.place(sub)
        if self.chance.random() < 0.3:
            return self.pick(f"({place}++)", f"({place}--)", f"(++{place})", f"(--{place})")
        if self.variables and self.chance.random() < 0.15:
            first, second = self.pick(*self.variables), self.pick(*self.variables)
            return self.pick(
                f"([{first}, {second} = {sub()}] = [{sub()}, {sub()}])", f"({{a: {first}}} = {{a: {sub()}}})"
            )
        return f"({place} {self.pick(*_ASSIGNMENTS)} {sub()})"

    def literal(self, sub):
        return self.pick(
            lambda: f"[{sub()}, {sub()}, {sub()}]",
            lambda: f"[{sub()}, , ...[{sub()}]]",
            lambda: f"({{a: {sub()}, b: {sub()}}})",
            lambda: f"({{c: {sub()}, ...{{a: {sub()}}}, [{sub()} & 3]: {sub()}}})",
            lambda: f"({{valueOf() {{ return log({self.pick(*_LITERALS)}); }}, get b() {{ return log(4); }}}})",
            lambda: f"small(`${{{sub()}}}-${{{sub()}}}`)",
            lambda: f"new {self.pick('Int32Array', 'Uint8Array', 'Float64Array')}([{sub()}, 2, 3])",
        )()

    def member(self, sub):
        return self.pick(f"({sub()})?.{self.pick(*_KEYS)}", f"({sub()})?.[{sub()}]", f"[{sub()}, {sub()}][{sub()} & 1]")

    def call(self, sub):
        forms = [lambda: f"log({sub()})", lambda: f"Math.{self.pick(*_MATH)}({sub()}, {sub()})"]
        if self.functions:
            function = self.pick(*self.functions)
            forms += 3 * [lambda: f"{function}({', '.join(sub() for _ in range(self.pick(0, 1, 2, 3)))})"]
            forms += [lambda: f"{function}.apply(null, [{sub()}])", lambda: f"[{sub()}, {sub()}].map({function})"]
        if self.classes:
            forms += [lambda: f"new {self.pick(*self.classes)}({sub()}){self.pick('', f'.m({sub()})', '.g')}"]
        if self.generators:
            forms += [lambda: f"[...{self.pick(*self.generators)}({sub()})]"]
        return self.pick(*forms)()

    def other(self, sub):
        if self.inside == "generator" and self.pick(0, 1):
            return self.pick(f"(yield {sub()})", f"(yield* [{sub()}])")
        if self.inside == "async" and self.pick(0, 1):
            return f"(await {sub()})"
        return self.pick(f"({sub()} ? {sub()} : {sub()})", f"({sub()}, {sub()})", f"({sub()} in [1, 2])")

    # Statements

    def block(self, depth, variables=(), constants=()):
        saved = [list(each) for each in (self.variables, self.constants, self.functions, self.classes, self.generators)]
        self.variables += variables
        self.constants += constants
        parts = [
            self.statement(depth) if self.pick(0, 1, 1) else self.definition(depth)
            for _ in range(self.pick(1, 2, 3, 4))
        ]
        self.variables, self.constants, self.functions, self.classes, self.generators = saved
        return "{\n" + "\n".join(parts) + "\n}"

    def statement(self, depth):
        if depth <= 0:
            return self.pick(f"log({self.expression(2)});", f"{self.assignment(lambda: self.expression(1))};")
        form = self.pick(
            self.branch, self.loop, self.loop, self.attempt, self.switch, self.exit, self.plain, self.plain
        )
        return form(depth - 1)

    def plain(self, depth):
        return f"log({self.expression(3)});"

    def branch(self, depth):
        return f"if ({self.expression(2)}) {self.block(depth)}" + self.pick("", f" else {self.block(depth)}")

    def loop(self, depth):
        label, counter = self.name("loop"), self.name("i")
        iterables = [f"[{self.expression(1)}, {self.expression(1)}]", '"xy"', "new Set([1, 2, 3])"]
        iterables += [f"{generator}({self.expression(0)})" for generator in self.generators]
        head = self.pick(
            f"for (let {counter} = 0; {counter} < {self.pick(2, 3, 9)} && fuel-- > 0; {counter}++)",
            f"for (let {counter} = 4; fuel-- > 0 && {counter}; {counter} -= 1)",
            f"for (const {counter} of {self.pick(*iterables)})",
            f"for (const {counter} in {{a: 1, 2: 1, c: {self.expression(1)}}})",
        )
        self.loops.append(label)
        body = self.block(depth, constants=[counter])
        self.loops.pop()
        return f"{label}: {head} {body}"

    def attempt(self, depth):
        caught = self.name("e")
        handler = f" catch ({caught}) {{ log({caught}); {self.block(depth)} }}"
        finalizer = f" finally {self.block(depth)}"
        return f"try {self.block(depth)}" + self.pick(handler, finalizer, handler + finalizer)

    def switch(self, depth):
        heads = ["case 0:", "case 1:", f"case {self.expression(1)}:", "default:"]
        self.chance.shuffle(heads)
        cases = "\n".join(f"{head} {self.statement(depth)} {self.pick('break;', '')}" for head in heads)
        return f"switch ({self.expression(1)} & 3) {{\n{cases}\n}}"

    def exit(self, depth):
        ways = [f"throw {self.expression(1)};"]
        ways += [f"{word} {label};" for word in ("break", "continue") for label in self.loops]
        if self.inside != "top":
            ways += 2 * [f"return {self.expression(2)};"]
        return f"if ({self.expression(1)}) {self.pick(*ways)}"

    # Definitions, which cannot throw

    def definition(self, depth):
        forms = [self.declaration] if depth <= 0 else [self.declaration, self.function, self.function, self.class_]
        return self.pick(*forms)(depth - 1)

    def declaration(self, depth):
        name, keyword = self.name("v"), self.pick("let", "let", "var", "const")
        value = self.pick(*_LITERALS, "[1, 2, 3]", "[1, 2, 3]", "{a: 1, b: 2}", "{a: 1, b: 2}")
        if self.inside != "top" and self.pick(0, 1):
            value = self.expression(2)
        (self.constants if keyword == "const" else self.variables).append(name)
        return f"{keyword} {name} = {value};"

    def body(self, kind, depth, parameters):
        saved = self.inside, self.loops
        self.inside, self.loops = kind, []
        block = self.block(depth, parameters)
        self.variables += parameters
        result = self.expression(2)
        del self.variables[len(self.variables) - len(parameters) :]
        self.inside, self.loops = saved
        return f"{{ if (fuel-- < 0) return 0; {block} return {result}; }}"

    def function(self, depth):
        name, first, second = self.name("f"), self.name("p"), self.name("p")
        parameters = self.pick(f"{first}, {second}", f"{first}, {second} = {first}", f"{first}, ...{second}")
        kind = self.pick("function", "function", "arrow", "generator", "async")
        body = self.body(kind, depth, [first, second])
        if kind == "async":
            return f"(async ({parameters}) => {body})({self.pick(*_LITERALS)}).then(log, log);"
        (self.generators if kind == "generator" else self.functions).append(name)
        if kind == "arrow":
            return f"const {name} = ({parameters}) => {body};"
        return f"const {name} = function{'*' if kind == 'generator' else ''} ({parameters}) {body};"

    def class_(self, depth):
        name, parameter = self.name("C"), self.name("p")
        parent = self.pick(None, *self.classes)
        start, inherited = (f"super({parameter});", f"log(super.m({parameter}));") if parent else ("", "")
        method = self.body("function", depth, [parameter])
        self.classes.append(name)
        return (
            f"class {name} {f'extends {parent} ' if parent else ''}{{\n#own = {self.pick(*_LITERALS)};\n"
            f"constructor({parameter}) {{ {start} this.{self.pick(*_KEYS[:3])} = {parameter}; }}\n"
            f"get g() {{ return this.#own++; }}\nm({parameter}) {{ {inherited} {method} }}\n}}"
        )
