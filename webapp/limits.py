"""The app's own limits, beside those in ordvis/limits.py. docs/reference/limits.md states each."""

from ordvis import limits as _engine

# Requests. Four bytes for each character of a text, and room for the rest of a form.
REQUEST_BYTES = 4 * _engine.TEXT_CHARACTERS + 1_000_000
# Of those that overlap. Without accounts, a whole class may be one person.
REQUESTS_PER_SECOND = 500
REQUEST_BURST = 5_000
# A click or page that has waited this long for its turn is refused, since the server is overloaded.
WAITING_SECONDS = 2
# The same, while many other requests are waiting.
CROWDED_WAITING_SECONDS = 0.5
# The clicks in an assigned text that one request may report.
COUNTED_CLICKS = 100
WINDOW_WORDS = 50
REACH_WORDS = 2 * WINDOW_WORDS

# Dictionaries and thesauri
# Uploaded dictionaries that wait for a preview or a question to be answered. One more drops the oldest.
WAITING_UPLOADS = 5

# Spreadsheets
# The most that a cell of an XLSX file holds, less one for the escape.
CELL_CHARACTERS = 32_766
RATINGS_FILE_BYTES = 1_000_000_000

# Saved words
WORDS_FILE_BYTES = 40_000_000
WORDS_FILE_ROWS = 200_000
WORDS_FILE_LANGUAGES = 50
NOTE_CHARACTERS = 2_000
SAVED_SENTENCE_CHARACTERS = 10_000

# Tasks and gold sets
TASK_ITEMS = 500
TASK_RATERS = 100
CONTEXTS_PER_LEMMA = 50
UNSURE_WORDS = 100
GOLD_MINIMUM_RATERS = 10_000

# Accounts
NAME_CHARACTERS = 60
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200
NATIVE_LANGUAGES = 50
THROTTLE_MINUTES = 5
WRONG_PASSWORDS_PER_NAME = 5
WRONG_PASSWORDS_PER_ADDRESS = 50
WRONG_CODES_PER_ADDRESS = 100

# Connections
EXTENSION_TOKENS = 20
PAIRING_MINUTES = 10
PHONE_REQUEST_BYTES = 20_000_000
# Addresses that are being fetched, and sentences that a model server is answering, at one time.
FETCHES = 4
MODEL_REQUESTS = 4
MODEL_SILENCE_SECONDS = 60
MODEL_ANSWER_SECONDS = 180
