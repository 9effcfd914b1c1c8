"""One reader for each kind of file. Each is imported, with its library, when a file needs it."""
