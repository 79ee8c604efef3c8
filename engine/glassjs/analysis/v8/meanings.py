"""What Ignition's instructions do. Most read or write the accumulator, a register that they do not name.

In a meaning, `$1` stands for operand 1, and `@1` for the constant that operand 1 is the index of. The operands that a
meaning leaves out are flags, or slots of the feedback vector, where V8 records types for its optimising compilers.
"""

from __future__ import annotations

import re
from functools import cache

_ARITHMETIC = {
    "Add": "+", "Sub": "-", "Mul": "*", "Div": "/", "Mod": "%", "Exp": "**", "BitwiseOr": "|", "BitwiseXor": "^",
    "BitwiseAnd": "&", "ShiftLeft": "<<", "ShiftRight": ">>", "ShiftRightLogical": ">>>",
}  # fmt: skip
_COMPARISONS = {
    "Equal": "==", "EqualStrict": "===", "LessThan": "<", "GreaterThan": ">", "LessThanOrEqual": "<=",
    "GreaterThanOrEqual": ">=", "InstanceOf": "instanceof", "In": "in",
}  # fmt: skip
_CONDITIONS = {
    "True": "true", "False": "false", "ToBooleanTrue": "truthy", "ToBooleanFalse": "falsy", "Null": "null",
    "NotNull": "not null", "Undefined": "undefined", "NotUndefined": "not undefined",
    "UndefinedOrNull": "undefined or null", "JSReceiver": "an object",
}  # fmt: skip

_MEANINGS = {
    **{name: f"accumulator = $0 {sign} accumulator" for name, sign in _ARITHMETIC.items()},
    **{f"{name}Smi": f"accumulator = accumulator {sign} $0" for name, sign in _ARITHMETIC.items()},
    **{f"Test{name}": f"accumulator = ($0 {sign} accumulator)" for name, sign in _COMPARISONS.items()},
    **{f"JumpIf{name}": f"go to $0 if the accumulator is {words}" for name, words in _CONDITIONS.items()},
    **{f"Lda{name}": f"accumulator = {name.lower()}" for name in ("Undefined", "Null", "True", "False")},
    **{f"Star{number}": f"r{number} = accumulator" for number in range(16)},
    # Registers and constants
    "Ldar": "accumulator = $0",
    "Star": "$0 = accumulator",
    "Mov": "$1 = $0",
    "LdaZero": "accumulator = 0",
    "LdaSmi": "accumulator = the small integer $0",
    "LdaConstant": "accumulator = @0",
    "LdaTheHole": "accumulator = the hole, which marks a variable that has no value yet",
    # Variables
    "LdaGlobal": "accumulator = the global @0",
    "LdaGlobalInsideTypeof": "accumulator = the global @0, or undefined if there is none",
    "StaGlobal": "the global @0 = accumulator",
    "LdaContextSlot": "accumulator = the captured variable in slot $1 of the context $2 out from $0",
    "LdaImmutableContextSlot": "accumulator = the captured constant in slot $1 of the context $2 out from $0",
    "LdaCurrentContextSlot": "accumulator = the captured variable in slot $0 of the current context",
    "LdaImmutableCurrentContextSlot": "accumulator = the captured constant in slot $0 of the current context",
    "StaContextSlot": "slot $1 of the context $2 out from $0 = accumulator",
    "StaCurrentContextSlot": "slot $0 of the current context = accumulator",
    "LdaLookupSlot": "accumulator = @0, looked up by name, as `with` or `eval` may have declared it",
    "LdaLookupContextSlot": "accumulator = @0, from its context unless `eval` has declared another",
    "LdaLookupGlobalSlot": "accumulator = the global @0, unless `eval` has declared another",
    "StaLookupSlot": "@0, looked up by name, = accumulator",
    "LdaModuleVariable": "accumulator = the module's variable $0: an export if positive, an import if negative",
    "StaModuleVariable": "the module's export $0 = accumulator",
    "CreateFunctionContext": "accumulator = a context for the function's captured variables (@0), of size $1",
    "CreateEvalContext": "accumulator = a context for the variables of `eval` (@0), of size $1",
    "CreateBlockContext": "accumulator = a context for the captured variables of @0",
    "CreateCatchContext": "accumulator = a context that holds the caught value $0 (@1)",
    "CreateWithContext": "accumulator = a context that looks names up in the object $0 (@1)",
    "PushContext": "save the current context in $0, and make the accumulator the current one",
    "PopContext": "make $0 the current context again",
    # Properties
    "GetNamedProperty": "accumulator = the property @1 of $0",
    "GetNamedPropertyFromSuper": "accumulator = the property @1 of the accumulator's prototype, with $0 as `this`",
    "GetKeyedProperty": "accumulator = $0[accumulator]",
    "GetEnumeratedKeyedProperty": "accumulator = $0[accumulator], for a key that came from for-in",
    "SetNamedProperty": "the property @1 of $0 = accumulator",
    "SetKeyedProperty": "$0[$1] = accumulator",
    "DefineNamedOwnProperty": "define the property @1 of $0 as the accumulator, calling no setter",
    "DefineKeyedOwnProperty": "define $0[$1] as the accumulator, calling no setter",
    "DefineKeyedOwnPropertyInLiteral": "define the computed property $1 of the literal $0 as the accumulator",
    "StaInArrayLiteral": "element $1 of the array literal $0 = accumulator",
    "SetPrototypeProperties": "set several properties of the accumulator's `prototype` at once, from @0",
    "DeletePropertyStrict": "accumulator = delete $0[accumulator], throwing if that is refused",
    "DeletePropertySloppy": "accumulator = delete $0[accumulator]",
    # Operators and conversions
    "Add_StringConstant_Internalize": "accumulator = $0 + accumulator, as a string to be used as a property's key",
    "Inc": "accumulator = accumulator + 1",
    "Dec": "accumulator = accumulator - 1",
    "Negate": "accumulator = -accumulator",
    "BitwiseNot": "accumulator = ~accumulator",
    "LogicalNot": "accumulator = !accumulator, which is known to be a boolean",
    "ToBooleanLogicalNot": "accumulator = !accumulator",
    "TypeOf": "accumulator = typeof accumulator",
    "TestTypeOf": "accumulator = whether typeof accumulator is the type that V8 numbers $0",
    "TestReferenceEqual": "accumulator = whether $0 and the accumulator are the very same value",
    "TestUndetectable": "accumulator = (accumulator == null)",
    "TestNull": "accumulator = (accumulator === null)",
    "TestUndefined": "accumulator = (accumulator === undefined)",
    "ToName": "convert the accumulator to a property's key",
    "ToNumber": "convert the accumulator to a number",
    "ToNumeric": "convert the accumulator to a number, unless it is a BigInt",
    "ToString": "convert the accumulator to a string",
    "ToBoolean": "convert the accumulator to a boolean",
    "ToObject": "$0 = the accumulator, converted to an object",
    # Calls
    "CallUndefinedReceiver": "accumulator = $0($1)",
    "CallUndefinedReceiver0": "accumulator = $0()",
    "CallUndefinedReceiver1": "accumulator = $0($1)",
    "CallUndefinedReceiver2": "accumulator = $0($1, $2)",
    "CallProperty": "accumulator = the method $0, called with `this` and the arguments in $1",
    "CallProperty0": "accumulator = $0(), with $1 as `this`",
    "CallProperty1": "accumulator = $0($2), with $1 as `this`",
    "CallProperty2": "accumulator = $0($2, $3), with $1 as `this`",
    "CallAnyReceiver": "accumulator = $0, called with `this` and the arguments in $1",
    "CallWithSpread": "accumulator = $0, called with `this` and the arguments in $1, the last of them spread",
    "CallRuntime": "accumulator = V8's own C++ function $0, called with $1",
    "CallRuntimeForPair": "$2 = the two results of V8's own C++ function $0, called with $1",
    "CallJSRuntime": "accumulator = V8's own built-in $0, called with $1",
    "InvokeIntrinsic": "accumulator = V8's own operation $0, done in line on $1",
    "Construct": "accumulator = new $0($1), with the accumulator as new.target",
    "ConstructWithSpread": "accumulator = new $0($1), the last argument spread",
    "ConstructForwardAllArgs": "accumulator = new $0, with this function's own arguments",
    "GetSuperConstructor": "$0 = the parent class of the constructor in the accumulator",
    "FindNonDefaultConstructorOrConstruct": "skip the parents of $0 with default constructors; $2 gets the outcome",
    "Return": "return the accumulator",
    # Literals and closures
    "CreateClosure": "accumulator = a closure of @0 over the current context",
    "CreateArrayLiteral": "accumulator = a copy of the array literal's template (@0)",
    "CreateObjectLiteral": "accumulator = a copy of the object literal's template (@0)",
    "CreateRegExpLiteral": "accumulator = a regular expression with the pattern @0",
    "CreateEmptyArrayLiteral": "accumulator = []",
    "CreateEmptyObjectLiteral": "accumulator = {}",
    "CreateArrayFromIterable": "accumulator = [...accumulator]",
    "CloneObject": "accumulator = { ...$0 }",
    "GetTemplateObject": "accumulator = the array of strings for a tagged template (@0)",
    "CreateMappedArguments": "accumulator = `arguments`, whose elements are aliases of the parameters",
    "CreateUnmappedArguments": "accumulator = `arguments`, as a copy",
    "CreateRestParameter": "accumulator = an array of the remaining arguments",
    # Control flow
    "Jump": "go to $0",
    "JumpLoop": "go back to $0, and count the iteration towards optimising the loop",
    "JumpIfForInDone": "go to $0 if the index $1 has reached the number of keys, $2",
    "SwitchOnSmiNoFeedback": "go to the case for the integer in the accumulator, or else go on",
    "GetIterator": "accumulator = $0[Symbol.iterator]()",
    "ForOfNext": "step the iterator $0 with its method $1, for its next value and whether it is done",
    "ForInEnumerate": "accumulator = the enumerable keys of $0, or its shape if that caches them",
    "ForInPrepare": "$0 = the state of a for-in loop over the keys in the accumulator",
    "ForInContinue": "accumulator = whether the index $0 is below the number of keys, $1",
    "ForInNext": "accumulator = key number $1 of $0, or undefined if it has been deleted",
    "ForInStep": "add 1 to the index $0 of a for-in loop",
    "SwitchOnGeneratorState": "if the generator $0 is being resumed, go to where it was suspended",
    "SuspendGenerator": "save $1 in the generator $0, and hand the accumulator to the caller",
    "ResumeGenerator": "restore $1 from the generator $0; accumulator = the value that was sent",
    "Debugger": "pause, if a debugger is attached",
    "Abort": "stop the process: V8 holds that this cannot be reached",
    # Exceptions
    "Throw": "throw the accumulator",
    "ReThrow": "throw the accumulator again, keeping its first message",
    "SetPendingMessage": "swap the accumulator with the message of the exception in flight",
    "ThrowReferenceErrorIfHole": "throw a ReferenceError if the accumulator is the hole: @0 has no value yet",
    "ThrowSuperNotCalledIfHole": "throw a ReferenceError if `super()` has not been called yet",
    "ThrowSuperAlreadyCalledIfNotHole": "throw a ReferenceError if `super()` has been called already",
    "ThrowIfNotSuperConstructor": "throw a TypeError if the parent class $0 is no constructor",
}

# Variants that differ in their operands' width, or in bookkeeping that a program cannot see.
_VARIANT = re.compile(r"\.(Extra)?Wide$|NoCell|WithCells|(?<=Slot)InsideTypeof|Script(?=Context)")
_OPERAND = re.compile(r"([$@])(\d)")


@cache
def _template(name: str) -> str:
    plain = _VARIANT.sub("", name)
    return _MEANINGS.get(plain.removesuffix("Constant") if plain.startswith("Jump") else plain, "")


@cache
def constant_operands(name: str) -> frozenset[int]:
    """The positions of the operands that are indices into the constant pool."""
    return frozenset(int(digit) for sigil, digit in _OPERAND.findall(_template(name)) if sigil == "@")


def meaning(name: str, operands: list[str]) -> str:
    """Nothing, for an instruction of a V8 that is newer than this table."""
    template = _template(name)
    if any(int(digit) >= len(operands) for _, digit in _OPERAND.findall(template)):
        return ""
    return _OPERAND.sub(lambda operand: operands[int(operand[2])], template)
