"""ES modules: records, linking, evaluation and namespaces."""
