"""Extracting the text of files and web pages, with a reader for each format. This package is private."""
