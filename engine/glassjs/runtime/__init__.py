"""Values, objects and the abstract operations of ECMA-262, shared by both tiers and the built-ins."""
