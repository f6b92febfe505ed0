"""The handout and the book, typeset by Typst."""
