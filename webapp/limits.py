"""Limits on texts, requests and dictionaries. Others stand beside their code; see docs/interface.md."""

TEXT_CHARACTERS = 10_000_000
TITLE_CHARACTERS = 200
# Four bytes for each character, and room for the rest of a form.
REQUEST_BYTES = 4 * TEXT_CHARACTERS + 1_000_000
# A longer run of letters is shown as plain text, not as a word.
WORD_CHARACTERS = 100
# A longer sentence is analysed in pieces.
SENTENCE_CHARACTERS = 1_000
TRANSLATION_CHARACTERS = 200
CANDIDATES = 500
DICTIONARY_UPLOAD_BYTES = 1_000_000_000
# What one archive may unpack to. Wiktextract files are streamed, and have no such limit.
DICTIONARY_UNPACKED_BYTES = 2_000_000_000
DOCUMENT_BYTES = 100_000_000
# What the parts of an EPUB, DOCX or PDF that are read may unpack to.
DOCUMENT_UNPACKED_BYTES = 100_000_000
# The drawing instructions of one page, unpacked. A page of prose has about 20,000.
PDF_PAGE_BYTES = 10_000_000
