"""A Map's iterators keep their places through deletion, `clear` and compaction."""

import random

import pytest

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.builtins.collections.map import MapIterator, MapObject
from glassjs.runtime.agent import Agent
from glassjs.runtime.host import Host
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY


@pytest.fixture
def realm():
    with Agent(Host()) as agent:
        yield Realm(agent, STANDARD_LIBRARY)


class SpecifiedCursor:
    """An index into a list that never shrinks, as the specification has it."""

    def __init__(self, keys):
        self.keys, self.index = keys, 0

    def step(self):
        while self.index < len(self.keys):
            self.index += 1
            if self.keys[self.index - 1] is not EMPTY:
                return self.keys[self.index - 1]
        self.keys = []
        return EMPTY


@pytest.mark.parametrize("seed", range(20))
def test_cursors_see_what_the_specification_says(realm, seed):
    chance = random.Random(seed)
    table, keys, cursors = MapObject(realm.object_prototype), [], []
    for _ in range(1500):
        roll, key = chance.random(), chance.randrange(60)
        if roll < 0.45:
            table.put(key, -key)
            keys += [] if key in keys else [key]
        elif roll < 0.85:
            assert table.remove(key) == (key in keys)
            keys[:] = [EMPTY if other == key else other for other in keys]
        elif roll < 0.853:
            table.clear()
            keys[:] = [EMPTY] * len(keys)
        elif roll < 0.87:
            cursors.append((MapIterator(realm, None, table, "keys"), SpecifiedCursor(keys)))
        elif cursors:
            ours, specified = chance.choice(cursors)
            assert ours.step() == specified.step()
    assert table.entries_list() == [(key, -key) for key in keys if key is not EMPTY]


def test_a_cache_that_evicts_its_oldest_key_stays_small(realm):
    table = MapObject(realm.object_prototype)
    for key in range(5000):
        table.put(key, key)
        if key >= 100:
            assert table.keys[table.first] == key - 100
            table.remove(key - 100)
    assert len(table.keys) < 300
