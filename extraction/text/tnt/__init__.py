"""Trigrams'n'Tags (Brants 2000, "TnT: a statistical part-of-speech tagger").

A model is two tables of counts, a lexicon and tag trigrams; all probabilities are derived when it is loaded.
A *category* is a tag refined by morphology. A *state* of the Markov chain is a category within a *group* of words:
those in lower case, those with a capital, or a single frequent word.
"""
