"""The language's share of `import()` and `import.meta`. The host does the loading."""

from __future__ import annotations

from glassjs.runtime.conversions import to_string
from glassjs.runtime.errors import Throw, catches_throws, type_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import require_object
from glassjs.runtime.promises import Promise
from glassjs.runtime.values import Symbol, Value, flat, is_string
from glassjs.vm.closures import LoadedProgram


@catches_throws
def import_call(specifier: Value, options: Value, program: LoadedProgram) -> Promise:
    realm = program.realm
    promise = Promise(realm)
    try:
        name = to_string(specifier)
        realm.agent.host.import_dynamically(realm, program.artifact, name, _attributes(options), promise)
    except Throw as throw:
        promise.reject_with(throw)
    return promise


def _attributes(options: Value) -> dict[str, str]:
    given = None if options is None else require_object(options, "The second argument of import()").get("with")
    if given is None:
        return {}
    holder = require_object(given, "The 'with' option")
    keys = (key for key in holder.own_keys() if type(key) is not Symbol and holder.is_enumerable(key))
    attributes = {str(key): flat(holder.get(key)) for key in keys}
    if not all(map(is_string, attributes.values())):
        raise type_error("Import attribute values must be strings")
    return attributes


def import_meta(program: LoadedProgram) -> JSObject:
    return program.realm.agent.host.import_meta(program.realm, program.artifact)
