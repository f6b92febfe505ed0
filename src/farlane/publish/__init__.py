"""Things to read: the book, handout, report and vault."""
