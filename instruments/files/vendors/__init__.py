"""One reader for each format that an instrument maker defines."""
