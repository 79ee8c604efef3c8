"""V8's wire format for structured values, as `v8.serialize` writes it: a tag byte, and then the contents."""
