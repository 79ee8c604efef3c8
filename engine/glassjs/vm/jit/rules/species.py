"""The guard that an inlined array method makes a plain array, as no program has changed its species."""

from __future__ import annotations

from glassjs.runtime.declare import default_species
from glassjs.runtime.properties import Accessor
from glassjs.runtime.symbols import SPECIES
from glassjs.vm.jit.type_inference import Expr
from glassjs.vm.jit.writer import Writer


def original_species(w: Writer) -> Accessor | None:
    species = w.realm.intrinsic("Array").shape.attributes.get(SPECIES)
    return species if type(species) is Accessor and species.getter and species.getter.call is default_species else None


def guard_plain_species(w: Writer, array: Expr) -> None:
    plain, species = w.name(w.realm.intrinsic("Array"), "Array"), w.name(original_species(w), "species")
    w.emit(f"assert 'constructor' not in {array}.props and {array}.shape.inherited['constructor'] is {plain}")
    w.emit(f"assert {plain}.shape.attributes[{w.name(SPECIES, 'SPECIES')}] is {species}")
