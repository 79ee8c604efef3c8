"""What an editor asks about a source, answered in offsets and plain records."""
