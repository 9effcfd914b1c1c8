"""The limits on what the engine reads. docs/reference/limits.md states each, and a test holds them equal."""

# Texts
TEXT_CHARACTERS = 10_000_000
TITLE_CHARACTERS = 200
# A longer run of letters is shown as plain text, not as a word.
WORD_CHARACTERS = 100
# A longer sentence is analysed in pieces.
SENTENCE_CHARACTERS = 1_000
DOCUMENT_BYTES = 100_000_000
# What the parts of an EPUB, DOCX or PDF that are read may unpack to.
DOCUMENT_UNPACKED_BYTES = 100_000_000
# A longer web page is a book, and keeps all its text.
ARTICLE_CHARACTERS = 300_000
ADDRESS_CHARACTERS = 2_000
# For one address, with all its redirects.
FETCH_SECONDS = 30
REDIRECTS = 8
# Markup is held as a tree, at some hundred bytes a tag.
DOCUMENT_TAGS = 2_000_000
HTML_TAGS = 1_000_000
# Line ends and signs such as * and [. The parser keeps a kilobyte for each.
MARKDOWN_SIGNS = 500_000
# The library that reads subtitles slows down with the square of this.
CUE_CHARACTERS = 10_000
# The drawing instructions of one page, unpacked. A page of prose has about 20,000.
PDF_PAGE_BYTES = 10_000_000

# Nesting
XML_DEPTH = 100
# Old pages leave tags open, and each counts as a level.
HTML_DEPTH = 5_000
JSON_DEPTH = 100
# An empty list is two bytes to send, and thirty times that in memory.
JSON_CONTAINERS = 100_000

# Requests. Four bytes for each character of a text, and room for the rest of a form.
TRANSLATION_CHARACTERS = 200
CANDIDATES = 500

# Dictionaries and thesauri
DICTIONARY_UPLOAD_BYTES = 1_000_000_000
# What one archive may unpack to. Wiktextract files are streamed, and have no such limit.
DICTIONARY_UNPACKED_BYTES = 2_000_000_000
# A file that is read in one piece takes several times its size in memory.
WHOLE_FILE_BYTES = 200_000_000
ENTRY_BYTES = 5_000_000
# The patterns that take a gloss apart slow down with the square of its length.
GLOSS_CHARACTERS = 3_000
WORD_LIST_COLUMNS = 1_000
# A word list's preview counts this many rows. Installing counts them all.
WORD_LIST_PREVIEW_ROWS = 20_000
WIKTEXTRACT_LINE_BYTES = 50_000_000
THESAURUS_ENTRY_WORDS = 400

# Spreadsheets
SHEET_UNPACKED_BYTES = 500_000_000
SHEET_TEXT_BYTES = 1_000_000_000
# A sheet is read as one rectangle, so a stray cell far from the table would take all the memory.
SHEET_CELLS = 50_000_000
SHEET_ROWS = 1_048_575

# Saved words
SAVED_WORD_CHARACTERS = 300
