"""The tags that users see and that patterns are written in. Saved corpora hold their positions: only append."""

_UNIVERSAL_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
UNIVERSAL = {tag: tag for tag in _UNIVERSAL_TAGS.split()}

_PENN_BY_CLASS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "EX PRP PRP$ WP WP$",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "$ SYM",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "X": "ADD FW GW LS XX",
}
PENN = {tag: word_class for word_class, tags in _PENN_BY_CLASS.items() for tag in tags.split()}

# Each maps a tag to its universal word class.
TAGSETS = {"universal": UNIVERSAL, "penn": PENN}
