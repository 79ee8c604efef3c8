"""JSON: two parsers and the serializer."""
