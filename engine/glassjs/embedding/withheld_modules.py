"""Stand-ins for the modules of Node's that reach the world: they load, and each function in them refuses."""

from __future__ import annotations

from typing import cast

from glassjs.embedding.authority import access_denied
from glassjs.host.node.unsupported import fill_in_unsupported
from glassjs.runtime.declare import Member
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm


def withheld_module(realm: Realm, name: str) -> JSObject:
    exports = realm.new_object()
    if name == "os":
        exports.define("EOL", "\n")
    elif name == "module":  # this `require` finds what the context's own does
        from glassjs.host.node.loading.module_api import api

        for key in "createRequire", "isBuiltin":
            exports.define(key, cast("Member", api.members[key]).of(realm))
    fill_in_unsupported(realm, name, exports, access_denied)
    return exports
