"""Weak collections and references do not keep their keys alive."""

import gc
import weakref

import pytest

from glassjs.builtins.collections.weak_collections import WeakMapObject
from glassjs.builtins.collections.weak_references import WeakRefObject
from glassjs.runtime.agent import Agent
from glassjs.runtime.host import Host
from glassjs.runtime.jobs import DrainJobs
from glassjs.runtime.objects import JSObject
from glassjs.runtime.trampoline import perform
from glassjs.runtime.values import Symbol


def test_a_key_dies_even_if_its_value_refers_to_it():
    table, key = WeakMapObject(JSObject(None)), JSObject(None)
    table.put(key, JSObject(None, {"owner": key}))
    watcher = weakref.ref(key)
    del key
    gc.collect()
    assert watcher() is None


@pytest.mark.parametrize("lasting", ["key", "table"])
def test_values_of_the_dead_do_not_pile_up(lasting):
    proto, key, values = JSObject(None), JSObject(None), weakref.WeakSet()
    table = WeakMapObject(proto)
    for _ in range(500):
        values.add(value := JSObject(None))
        if lasting == "key":
            WeakMapObject(proto).put(key, value)
        else:
            table.put(Symbol(None), value)
    assert len(values) < 5


def test_a_target_lives_until_the_job_has_ended():
    with Agent(Host()) as agent:
        target = JSObject(None)
        reference = WeakRefObject(JSObject(None), target)
        assert reference.deref(agent) is target
        del target
        gc.collect()
        assert reference.deref(agent) is not None
        perform(DrainJobs(agent))
        gc.collect()
        assert reference.deref(agent) is None
