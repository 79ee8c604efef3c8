"""The standard library, a module for each constructor or prototype."""
