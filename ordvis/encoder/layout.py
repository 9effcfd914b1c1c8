"""What the folder of a converted encoder holds."""

# The hidden states that the encoder returns. Layer 0 would be the embeddings.
LAYERS = (8, 12)

GRAPH = "layers.onnx"
PIECES = "sentencepiece.bpe.model"
# One int8 row for each piece. It is most of the model, so it stays on disk and only the rows in use are read.
WORDS = "words.npy"
WORD_SCALES = "word-scales.npy"
POSITIONS = "positions.npy"
# The CRC-32 of each other file, by name. An encoder that an earlier release installed has none.
CHECKSUMS = "checksums.json"
