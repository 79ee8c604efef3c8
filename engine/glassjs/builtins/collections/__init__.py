"""Map, Set, and the collections and references that hold their keys weakly."""
