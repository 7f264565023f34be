"""The one table of measures. It drives the list's columns, help texts, charts and exports.

Each key is a column of a run's table. A higher value speaks for a term, and an undefined value is null.
"""

from typing import NamedTuple

from extraction.messages import translatable

DIMENSIONS = {
    "baseline": translatable("Frequency"),
    "usage": translatable("Specialised usage"),
    "domainhood": translatable("Domainhood"),
    "unithood": translatable("Unithood"),
}


class Measure(NamedTuple):
    key: str
    label: str
    dimension: str
    help: str
    multiword_only: bool = False
    shown_by_default: bool = False


MEASURES = (
    Measure("f", "f", "baseline", translatable("Occurrences in a million words of your corpus.")),
    Measure(
        "rfr",
        "RFR",
        "usage",
        translatable("How many times more frequent it is here than in general language."),
        shown_by_default=True,
    ),
    Measure(
        "dfr",
        "DFR",
        "usage",
        translatable("How many more occurrences a million words it has here than in general language."),
    ),
    Measure("yule", "Yule", "usage", translatable("From −1, found only in general language, to 1, found only here.")),
    Measure(
        "usage_t",
        translatable("t (usage)"),
        "usage",
        translatable("How sure it is that it is more frequent here. Above 2 is unlikely to be chance."),
    ),
    Measure(
        "usage_chi2",
        translatable("χ² (usage)"),
        "usage",
        translatable("How far its count is from what general language predicts. Negative when it is rarer here."),
    ),
    Measure(
        "usage_g2",
        translatable("G² (usage)"),
        "usage",
        translatable(
            "The evidence that it is more frequent here, reliable for low counts too. Negative when it is rarer here."
        ),
    ),
    Measure("idf", "IDF", "domainhood", translatable("High when few of the documents have it.")),
    Measure("tfidf", "TF·IDF", "domainhood", translatable("High when it is frequent, but in few of the documents.")),
    Measure(
        "ridf",
        "RIDF",
        "domainhood",
        translatable("How much more it gathers in a few documents than chance would have it."),
        shown_by_default=True,
    ),
    Measure(
        "t",
        "t",
        "unithood",
        translatable("How sure it is that its words attract each other. Favours frequent phrases."),
        multiword_only=True,
    ),
    Measure(
        "chi2",
        "χ²",
        "unithood",
        translatable("How far its words are from meeting by chance. Negative when they avoid each other."),
        multiword_only=True,
    ),
    Measure(
        "g2",
        "G²",
        "unithood",
        translatable("The evidence that its words attract each other, reliable for low counts too."),
        multiword_only=True,
    ),
    Measure(
        "mi",
        "MI",
        "unithood",
        translatable("How much more often its words meet than by chance. Favours rare phrases."),
        multiword_only=True,
    ),
    Measure(
        "mi2",
        "MI²",
        "unithood",
        translatable("How seldom its words are found apart. 0 means never."),
        multiword_only=True,
        shown_by_default=True,
    ),
    Measure(
        "mi3",
        "MI³",
        "unithood",
        translatable("How strongly its words attract each other, with extra weight on frequency."),
        multiword_only=True,
    ),
    Measure(
        "gmi",
        "GMI",
        "unithood",
        translatable("How strongly its first and last words attract each other, given the words between."),
        multiword_only=True,
    ),
    Measure(
        "entropy_left",
        translatable("Left entropy"),
        "unithood",
        translatable("How varied the word before it is. Low suggests the end of a longer phrase."),
    ),
    Measure(
        "entropy_right",
        translatable("Right entropy"),
        "unithood",
        translatable("How varied the word after it is. Low suggests the start of a longer phrase."),
    ),
    Measure(
        "c_value",
        translatable("C-value"),
        "unithood",
        translatable("Its count, weighted by its length, less its use inside longer candidates."),
    ),
    Measure(
        "nc_value",
        translatable("NC-value"),
        "unithood",
        translatable("C-value, plus credit for standing beside words that often accompany terms."),
    ),
)

MEASURES_BY_KEY = {measure.key: measure for measure in MEASURES}
