"""The instruction set. Each opcode is defined here, once; everything else derives from this table.

An instruction is its opcode's number followed by its operands, each one integer. A list is its length and its items.
"""

from __future__ import annotations

from typing import Final

OUT: Final = "out"  # a register that the instruction writes, after it has read all the others
REGISTER: Final = "reg"  # a register that it reads
VALUE: Final = "val"  # a register, or if negative, the complement of an index into the constant pool
VALUES: Final = "vals"  # a list of those
CONSTANT: Final = "const"  # an index into the constant pool
NAME: Final = "name"  # the same, of a string
SLOT: Final = "slot"  # a slot, which holds the cell of a captured variable
SLOTS: Final = "slots"  # a list of those
LABEL: Final = "label"  # a pc
FUNCTION: Final = "func"  # an index into the function table
NUMBER: Final = "num"  # an immediate number


# What an opcode's result always is, where the table says.
BOOLEAN: Final = "boolean"
STRING: Final = "string"
INT32: Final = "int32"  # or a BigInt

# What a conditional jump tests, where that is not the name of a comparison.
TRUTHY: Final = "truthy"
NULLISH: Final = "nullish"
UNDEFINED: Final = "undefined"

TRAITS: Final = {
    "calls": "It is a call or a `new` in the source, which a debugger can stop at and step into",
    "suspends": "It takes the frame off the stack, to be resumed later",
    "prologue": "It suspends before any statement of the function has run",
    "delegates": "It yields an iterator result as it is, for `yield*`",
    "completes": "It hands the function's outcome to the caller",
    "epilogue": "It ends the function with what it reads",
    "allocates": "All it does is give its first operand a new object or cell, which nothing else refers to",
    "reads_call": "It needs to know how the function was called",
    "reads_arguments": "It reads arguments beyond the declared parameters",
    "defines_function": "It is part of defining a function, a method or a class",
    "links": "It may run while a module is being linked",
    "needs_operand_text": "Its error message needs the source text of an operand",
    "indexes": "It reads, writes or deletes a property under a computed key",
    "arithmetic": "It calculates a number from numbers",
    "guarded": "JIT code checks the types of its operands",
}


class Opcode:
    __slots__ = (
        "number", "name", "group", "fields", "kinds", "holds", "out_count", "has_list", "has_label", "meaning",
        "falls_through", "result", "condition", "is_negated", "traits", *TRAITS,
    )  # fmt: skip

    is_program_state = False

    calls: bool
    suspends: bool
    prologue: bool
    delegates: bool
    completes: bool
    epilogue: bool
    allocates: bool
    reads_call: bool
    reads_arguments: bool
    defines_function: bool
    links: bool
    needs_operand_text: bool
    indexes: bool
    arithmetic: bool
    guarded: bool

    def __init__(self, number: int, group: str, signature: str, meaning: str) -> None:
        self.number = number
        self.group = group
        self.meaning = meaning  # with a `{field}` for each operand
        head, _, facts = signature.partition(" ; ")
        self.name, *words = head.removesuffix(" !").split()
        self.falls_through = not head.endswith(" !")
        self._read_operands(words)
        self._read_facts(facts.split())

    def _read_operands(self, words: list[str]) -> None:
        operands = [word.partition("=")[0] for word in words]
        self.holds = tuple([word.partition("=")[2] or "value" for word in words])
        self.fields = tuple([operand.partition(":")[0] for operand in operands])
        self.kinds = tuple([operand.rpartition(":")[2] for operand in operands])
        self.out_count = self.kinds.count(OUT)  # they come first
        self.has_list = self.kinds[-1:] in ((VALUES,), (SLOTS,))  # a list, like a label, can only come last
        self.has_label = self.kinds[-1:] == (LABEL,)

    def _read_facts(self, words: list[str]) -> None:
        settings = dict([word.split("=") for word in words if "=" in word])
        self.result: str | None = settings.get("result")
        self.condition: str | None = settings.get("if") or settings.get("unless")  # what a conditional jump tests
        self.is_negated = "unless" in settings  # it jumps if the test fails
        self.traits = [word for word in words if "=" not in word]
        for trait in TRAITS:
            setattr(self, trait, False)
        for trait in self.traits:
            setattr(self, trait, True)

    def __repr__(self) -> str:
        return self.name


BINARY_OPERATORS: Final = {
    "+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod", "**": "pow",
    "&": "bit_and", "|": "bit_or", "^": "bit_xor", "<<": "shl", ">>": "shr", ">>>": "ushr",
    "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne", "===": "strict_eq", "!==": "strict_ne",
    "in": "in", "instanceof": "instanceof",
}  # fmt: skip
# What `load_helper` may load outside the standard library. Each is a file in vm/desugaring/.
DESUGARING_HELPERS: Final = (
    "beginDecoration", "applyLegacyDecorators", "parameterDecorator", "metadataDecorator", "runtimeType",
    "declareExports", "exportGetter", "exportStar", "importDefault", "importStar",
)  # fmt: skip
FUSED_COMPARISONS: Final = {symbol: BINARY_OPERATORS[symbol] for symbol in ("<", "<=", ">", ">=", "==", "===")}

_OPERATOR_FACTS = {
    **dict.fromkeys(("+", "-", "*", "/", "%", ">>>"), "arithmetic guarded"),
    **dict.fromkeys(("&", "|", "^", "<<", ">>"), "arithmetic guarded result=int32"),
    "**": "",
}  # the others compare

# An operand is `field:kind`, or one word for both. A final `!` says that the next instruction does not follow.
# `=what` says what it holds, if not just any JavaScript value: see verifier/kinds.py. For a constant it is the tag.
# After a `;` come the traits, the `result=`, and for a conditional jump `if=` or `unless=`.
_TABLE: dict[str, dict[str, str]] = {
    "Registers": {
        "nop": "do nothing; a statement needs a place to stop at",
        "load_const out const=value|empty ; links": "{out} = {const}",
        "move out from:reg=value|empty|private|variables ; links": "{out} = {from}",
        "check_initialized reg=value|empty name": "throw if {name}, in {reg}, is still in its dead zone",
    },
    "Captured variables": {
        "new_cell slot val=value|empty|private|variables ; allocates links": "put a new cell in {slot}, holding {val}",
        "renew_cell slot ; allocates": "copy {slot} to a new cell, for the next iteration",
        "get_cell out slot": "{out} = the value in {slot}",
        "get_cell_checked out slot": "{out} = the value in {slot}; throw in its dead zone",
        "set_cell slot val=value|private ; links": "store {val} in {slot}",
    },
    "Globals": {
        "declare_globals names:const=globals": "create the globals {names}; throw if one clashes",
        "get_global out name": "{out} = the global {name}",
        "find_global out name": "{out} = the global {name}, or undefined if there is none",
        "set_global name val": "assign {val} to the global {name}",
        "init_global name val": "end the dead zone of the global {name} with {val}",
        "define_global name val": "declare the global function {name} as {val}",
        "hoist_global name val": "copy a block's function {val} to the global {name}, if allowed",
        "delete_global out name": "delete the global {name}; {out} = whether it is gone",
    },
    "with and eval": {
        "new_variables out=variables": "{out} = a home for the variables that eval may declare",
        "declare_variable home:val=variables name": "declare {name} in {home}, unless it is there",
        "find_binding out=object|variables|unbound name scopes:vals=object|variables": (
            "{out} = the first of {scopes} that binds {name}, or undefined"
        ),
        "get_binding out scope:val=object|variables name": "{out} = {name} in {scope}",
        "set_binding scope:val=object|variables name val": "assign {val} to {name} in {scope}",
        "binding_this out scope:val=object|variables|unbound": "{out} = the `this` for a function found in {scope}",
    },
    "Operators": {
        **{
            f"{name} out a:val b:val ; {_OPERATOR_FACTS.get(symbol, 'result=boolean')}": (
                f"{{out}} = {{a}} {symbol} {{b}}"
            )
            for symbol, name in BINARY_OPERATORS.items()
        },
        "not out val": "{out} = !{val}",
        "negate out val ; arithmetic guarded": "{out} = -{val}",
        "bit_not out val ; arithmetic guarded result=int32": "{out} = ~{val}",
        "typeof out val": "{out} = typeof {val}",
        "increment out val ; arithmetic guarded": "{out} = {val} as a number, plus 1",
        "decrement out val ; arithmetic guarded": "{out} = {val} as a number, minus 1",
        "to_number out val": "{out} = {val} as a number",
        "to_numeric out val ; guarded": "{out} = {val} as a number or a BigInt",
        "to_string out val ; result=string": "{out} = {val} as a string",
        "to_object out=object val": "{out} = {val} as an object",
        "to_key out val": "{out} = {val} as a property key",
        "concat out parts:vals ; result=string": "{out} = {parts} as strings, joined",
    },
    "Jumps": {
        "jump label !": "go to {label}",
        "jump_if_true val label ; if=truthy": "go to {label} if {val} is truthy",
        "jump_if_false val label ; unless=truthy": "go to {label} if {val} is falsy",
        "jump_if_nullish val label ; if=nullish": "go to {label} if {val} is null or undefined",
        "jump_unless_nullish val label ; unless=nullish": "go to {label} unless {val} is null or undefined",
        "jump_if_undefined val=value|variables|unbound label ; if=undefined": "go to {label} if {val} is undefined",
        "jump_unless_undefined val label ; unless=undefined": "go to {label} unless {val} is undefined",
        **{
            f"jump_{word}_{name} a:val b:val label ; {word}={name} {'' if '==' in symbol else 'guarded'}": (
                f"go to {{label}} {word} {{a}} {symbol} {{b}}"
            )
            for symbol, name in FUSED_COMPARISONS.items()
            for word in ("if", "unless")
        },
        "throw val !": "throw {val}",
        "rethrow throw:reg=throw ! ; epilogue": "go on with the throw that {throw} has put on hold",
        "throw_error type:name=error message:name !": "throw a new {type}: {message}",
        "debugger": "stop here, if a debugger is attached",
    },
    "Literals": {
        "new_object out=literal keys:const=keys values:vals ; allocates": (
            "{out} = a new object with the keys {keys} set to {values}"
        ),
        "new_array out=array items:vals=value|empty ; allocates": "{out} = a new array of {items}",
        "append array:reg=array|holey items:vals=value|empty": "add {items} to the new array {array}",
        "append_spread array:reg=array|holey val": "add all that {val} yields to the new array {array}",
        "new_regexp out const=regexp": "{out} = a new RegExp, {const}",
        "get_template out const=template": "{out} = this site's template object, {const}",
        "define_field object:val key:val val": "define {object}[{key}] as {val}, bypassing setters",
        "define_method object:reg=object key:val function:reg=closure role:name enumerable:num ; defines_function": (
            "define {function} on {object} under {key}, as its {role}; enumerable: {enumerable}"
        ),
        "set_prototype object:reg=literal val": "make {val} the prototype of {object}",
        "copy_properties object:reg=literal from:val except:vals": "copy all of {from} to {object}, but for {except}",
    },
    "Properties": {
        "get_property out object:val name ; guarded": "{out} = {object}[{name}]",
        "set_property object:val name val": "{object}[{name}] = {val}",
        "get_element out object:val key:val ; indexes guarded": "{out} = {object}[{key}]",
        "set_element object:val key:val val ; indexes guarded": "{object}[{key}] = {val}",
        "delete_element out object:val=value|variables key:val ; indexes result=boolean": (
            "{out} = delete {object}[{key}]"
        ),
        "element_key out object:val key:val ; guarded": (
            "{out} = {key}, converted once to read and write it in {object}"
        ),
        "get_method out object:val name": "{out} = the method {name} of {object}, or undefined",
        "check_destructurable val ; needs_operand_text": "throw if {val} is null or undefined",
        "get_prototype out object:val": "{out} = the prototype of {object}",
        "get_super out object:val key:val this:val": "{out} = {object}[{key}], on behalf of {this}",
        "set_super object:val key:val val this:val": "{object}[{key}] = {val}, on behalf of {this}",
    },
    "Classes": {
        "init_class out=object class:reg=closure parent:val=value|empty ; defines_function": (
            "make {class} a class that extends {parent}; {out} = its prototype"
        ),
        "require_new ; reads_call": "throw unless called with `new`",
        "check_unbound this:val=value|empty": "throw if super() has already set {this}",
        "derived_result out=object val this:val=value|empty ; epilogue": (
            "{out} = what `new` gives when the constructor returns {val}: it, or {this}"
        ),
        "new_private_name out=private name=private": "{out} = a new private name, {name}",
        "define_private object:val key:val=private val": "add the private {key} to {object}, as {val}",
        "define_private_method key:val=private brand:val=private function:reg=closure role:name ; defines_function": (
            "make {function} the {role} of the private {key}, for objects that have {brand}"
        ),
        "get_private out object:val key:val=private": "{out} = the private {key} of {object}",
        "set_private object:val key:val=private val": "assign {val} to the private {key} of {object}",
        "has_private out key:val=private object:val ; result=boolean": (
            "{out} = whether {object} has the private {key}"
        ),
    },
    "Functions": {
        "make_closure out=closure func captures:slots ; allocates defines_function links": (
            "{out} = a closure of {func} that shares {captures}"
        ),
        "set_function_name function:reg=closure key:val=value|private prefix:name ; defines_function": (
            "name {function} after {key}, with the prefix {prefix}"
        ),
        "call out callee:val arguments:vals ; calls": "{out} = {callee}{arguments}",
        "call_method out callee:val this:val arguments:vals ; calls": (
            "{out} = {callee}{arguments}, with {this} as `this`"
        ),
        "call_spread out callee:val this:val array:reg=array ; calls": (
            "{out} = {callee}(...{array}), with {this} as `this`"
        ),
        "call_eval out callee:val this:val array:reg=array site:const=site visible:slots ; calls": (
            "{out} = {callee}(...{array}), with {this} as `this`; the real eval runs in {site} and sees {visible}"
        ),
        "new out callee:val arguments:vals ; calls needs_operand_text": "{out} = new {callee}{arguments}",
        "construct out=object callee:val target:val arguments:vals ; calls": (
            "{out} = new {callee}{arguments}, as {target}"
        ),
        "construct_spread out=object callee:val target:val array:reg=array ; calls needs_operand_text": (
            "{out} = new {callee}(...{array}), as {target}"
        ),
        "return val ! ; completes epilogue": "return {val}",
        "coerce_this out this:reg": ("{out} = {this} as an object, or the global object, as sloppy code has it"),
        "load_callee out": "{out} = the running function",
        "load_new_target out ; reads_call": "{out} = new.target",
        "load_rest out=array first:num ; allocates reads_call reads_arguments": (
            "{out} = an array of the arguments from number {first} on"
        ),
        "load_arguments out sloppy:num ; reads_call reads_arguments": (
            "{out} = a new `arguments` object; with a usable `callee`: {sloppy}"
        ),
        "load_mapped_arguments out parameters:slots ; reads_call reads_arguments": (
            "{out} = a new `arguments` object that aliases {parameters}"
        ),
        "load_helper out name": "{out} = the standard library's helper {name}",
    },
    "Iteration": {
        "get_iterator out=iteration val": "{out} = an iteration over {val}",
        "get_keys out=iteration val": "{out} = an iteration over the enumerable keys of {val}",
        "iterator_next out iteration:reg=iteration": "{out} = the next value of {iteration}, or undefined at its end",
        "iterator_skip iteration:reg=iteration": "pass over the next value of {iteration}",
        "iterator_rest out iteration:reg=iteration": "{out} = an array of what is left of {iteration}",
        "jump_if_done iteration:reg=iteration|resources label ; if=done": "go to {label} if {iteration} has ended",
        "iterator_close iteration:reg=iteration": "tell {iteration} that we leave early",
        "iterator_abandon iteration:reg=iteration": "tell {iteration} that we leave by a throw",
        "open_iterator out next:out val async:num ; needs_operand_text": (
            "{out} = an iterator of {val}, {next} = its `next`; async: {async}"
        ),
        "check_result result:reg": "throw unless the iterator result {result} is an object",
    },
    "Generators and async functions": {
        "create_generator ; suspends prologue": "suspend this frame in a new generator, and return that",
        "yield out val returning:label ; suspends": (
            "yield {val}; {out} = what is sent back; go to {returning} if told to return"
        ),
        "yield_result out result:reg returning:label ; suspends delegates": (
            "pass {result} on as it is; {out} = what is sent back; go to {returning} if told to return"
        ),
        "start_async out=promise ; reads_call": "{out} = the promise of this call",
        "await out val ; suspends": "suspend this frame until {val} settles; {out} = its value",
        "resolve_promise promise:reg=promise val ; completes epilogue": "resolve {promise} with {val}",
        "reject_promise promise:reg=promise throw:reg=throw ; completes epilogue": (
            "reject {promise} with the throw in {throw}"
        ),
    },
    "Resources": {
        "new_resources out=resources": "{out} = an empty stack of resources",
        "add_resource stack:reg=resources val async:num": "push {val} on {stack}; async: {async}",
        "fail_resources stack:reg=resources throw:reg=throw": "note in {stack} the throw in {throw}",
        "dispose out stack:reg=resources": "dispose of {stack} until it ends, or until there is an {out} to await",
    },
    "Modules": {
        "end_linking ; suspends prologue": "suspend this frame until the module is evaluated",
        "import_call out specifier:val options:val": "{out} = import({specifier}, {options})",
        "import_meta out": "{out} = import.meta",
    },
}

OPCODES: Final = [
    Opcode(number, *row)
    for number, row in enumerate((group, *entry) for group, entries in _TABLE.items() for entry in entries.items())
]
BY_NAME: Final = {opcode.name: opcode for opcode in OPCODES}
JUMPS: Final = {(each.condition, each.is_negated): each for each in OPCODES if each.condition}  # the conditional ones


class Op:
    """The opcodes that some pass looks for one by one. What several opcodes have in common is a trait instead."""

    NOP: Final = BY_NAME["nop"]
    LOAD_CONST: Final = BY_NAME["load_const"]
    MOVE: Final = BY_NAME["move"]
    SET_CELL: Final = BY_NAME["set_cell"]
    RENEW_CELL: Final = BY_NAME["renew_cell"]
    ADD: Final = BY_NAME["add"]
    SUB: Final = BY_NAME["sub"]
    MUL: Final = BY_NAME["mul"]
    DIV: Final = BY_NAME["div"]
    NEGATE: Final = BY_NAME["negate"]
    INCREMENT: Final = BY_NAME["increment"]
    DECREMENT: Final = BY_NAME["decrement"]
    EQ: Final = BY_NAME["eq"]
    NE: Final = BY_NAME["ne"]
    STRICT_EQ: Final = BY_NAME["strict_eq"]
    STRICT_NE: Final = BY_NAME["strict_ne"]
    JUMP: Final = BY_NAME["jump"]
    JUMP_IF_NULLISH: Final = BY_NAME["jump_if_nullish"]
    JUMP_IF_UNDEFINED: Final = BY_NAME["jump_if_undefined"]
    JUMP_UNLESS_STRICT_EQ: Final = BY_NAME["jump_unless_strict_eq"]
    JUMP_IF_DONE: Final = BY_NAME["jump_if_done"]
    THROW: Final = BY_NAME["throw"]
    RETHROW: Final = BY_NAME["rethrow"]
    DEBUGGER: Final = BY_NAME["debugger"]
    GET_PROPERTY: Final = BY_NAME["get_property"]
    SET_PROPERTY: Final = BY_NAME["set_property"]
    JUMP_IF_STRICT_EQ: Final = BY_NAME["jump_if_strict_eq"]
    NEW_OBJECT: Final = BY_NAME["new_object"]
    DEFINE_FIELD: Final = BY_NAME["define_field"]
    DEFINE_PRIVATE: Final = BY_NAME["define_private"]
    SET_PRIVATE: Final = BY_NAME["set_private"]
    GET_ELEMENT: Final = BY_NAME["get_element"]
    SET_ELEMENT: Final = BY_NAME["set_element"]
    NEW_CELL: Final = BY_NAME["new_cell"]
    GET_CELL: Final = BY_NAME["get_cell"]
    GET_CELL_CHECKED: Final = BY_NAME["get_cell_checked"]
    GET_GLOBAL: Final = BY_NAME["get_global"]
    FIND_GLOBAL: Final = BY_NAME["find_global"]
    SET_GLOBAL: Final = BY_NAME["set_global"]
    INIT_GLOBAL: Final = BY_NAME["init_global"]
    DEFINE_GLOBAL: Final = BY_NAME["define_global"]
    HOIST_GLOBAL: Final = BY_NAME["hoist_global"]
    GET_BINDING: Final = BY_NAME["get_binding"]
    SET_BINDING: Final = BY_NAME["set_binding"]
    TO_NUMBER: Final = BY_NAME["to_number"]
    TO_NUMERIC: Final = BY_NAME["to_numeric"]
    TO_STRING: Final = BY_NAME["to_string"]
    TO_OBJECT: Final = BY_NAME["to_object"]
    TO_KEY: Final = BY_NAME["to_key"]
    NEW_ARRAY: Final = BY_NAME["new_array"]
    APPEND: Final = BY_NAME["append"]
    APPEND_SPREAD: Final = BY_NAME["append_spread"]
    COPY_PROPERTIES: Final = BY_NAME["copy_properties"]
    ELEMENT_KEY: Final = BY_NAME["element_key"]
    GET_METHOD: Final = BY_NAME["get_method"]
    GET_SUPER: Final = BY_NAME["get_super"]
    DERIVED_RESULT: Final = BY_NAME["derived_result"]
    GET_PRIVATE: Final = BY_NAME["get_private"]
    ITERATOR_REST: Final = BY_NAME["iterator_rest"]
    YIELD: Final = BY_NAME["yield"]
    YIELD_RESULT: Final = BY_NAME["yield_result"]
    REJECT_PROMISE: Final = BY_NAME["reject_promise"]
    RESOLVE_PROMISE: Final = BY_NAME["resolve_promise"]
    MAKE_CLOSURE: Final = BY_NAME["make_closure"]
    SET_FUNCTION_NAME: Final = BY_NAME["set_function_name"]
    CALL_METHOD: Final = BY_NAME["call_method"]
    RETURN: Final = BY_NAME["return"]
    COERCE_THIS: Final = BY_NAME["coerce_this"]
    LOAD_ARGUMENTS: Final = BY_NAME["load_arguments"]
    LOAD_MAPPED_ARGUMENTS: Final = BY_NAME["load_mapped_arguments"]
    GET_ITERATOR: Final = BY_NAME["get_iterator"]
    GET_KEYS: Final = BY_NAME["get_keys"]
    ITERATOR_NEXT: Final = BY_NAME["iterator_next"]
    ITERATOR_CLOSE: Final = BY_NAME["iterator_close"]
    OPEN_ITERATOR: Final = BY_NAME["open_iterator"]
    START_ASYNC: Final = BY_NAME["start_async"]
    AWAIT: Final = BY_NAME["await"]
    FAIL_RESOURCES: Final = BY_NAME["fail_resources"]
    DISPOSE: Final = BY_NAME["dispose"]
    END_LINKING: Final = BY_NAME["end_linking"]
