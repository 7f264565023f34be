"""Documents to a tagged corpus."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from extraction.languages import Language
from extraction.reading.document import Document, TaggedWord
from extraction.text.corpus import CLUTTER, DOCUMENT_SCHEMA, SENTENCE_START, Corpus, bounds_of
from extraction.text.sentences import flag_headings, flag_tokens, forced_capitals
from extraction.text.tnt.model import load_tagger
from extraction.text.words import BROKEN_HYPHEN, WORD_CHARACTER, intern, tokenise

# Ends a line, and can't be taken for the rest of a broken word.
_BETWEEN_DOCUMENTS = b" \n"
# Penn has no tags of their own for these classes.
_NEAREST_CLASS = {"AUX": "VERB", "SCONJ": "ADP"}


def tag_documents(documents: Sequence[Document], language: Language) -> Corpus:
    """Tag a batch. No document's result depends on the others: `merge_corpora` does what needs them all."""
    tagger = load_tagger(language)
    texts = [document.text.encode() for document in documents]
    encoded_bounds = bounds_of([len(text) for text in texts])
    text_starts = encoded_bounds + len(_BETWEEN_DOCUMENTS) * np.arange(len(encoded_bounds))
    joined = _BETWEEN_DOCUMENTS.join(texts)
    tokens = tokenise(joined, language)
    document_bounds = np.searchsorted(tokens.starts, text_starts)

    flags = flag_tokens(tokens, joined, tagger.usually_lower(tokens.vocabulary))
    flags = flag_headings(tokens.vocabulary, tokens.words, flags, language.capitalises_nouns)
    spellings, spelling_ids = intern(tokens.vocabulary.str.replace_all(BROKEN_HYPHEN, "", literal=True))
    forced = forced_capitals(tokens.vocabulary, tokens.words, flags)
    words_before = bounds_of(tokens.vocabulary.str.contains(WORD_CHARACTER).to_numpy()[tokens.words])
    corpus = Corpus(
        language=language,
        vocabulary=tokens.vocabulary,
        words=tokens.words,
        tags=tagger.tag(spellings, spelling_ids[tokens.words], forced, np.flatnonzero(flags & SENTENCE_START)),
        flags=flags,
        starts=(tokens.starts - np.repeat(text_starts[:-1], np.diff(document_bounds))).astype(np.uint32),
        sizes=(tokens.ends - tokens.starts).astype(np.uint16),
        document_bounds=document_bounds,
        documents=pl.DataFrame(),
        encoded=np.frombuffer(b"".join(texts), dtype=np.uint8),
        encoded_bounds=encoded_bounds,
    )
    _tag_hidden_nouns(corpus)
    records = [
        {
            "name": document.name,
            "digest": document.digest,
            "word_count": word_count,
            **_place_markup(corpus, index, document),
        }
        for index, (document, word_count) in enumerate(
            zip(documents, np.diff(words_before[document_bounds]).tolist(), strict=True)
        )
    ]
    return replace(corpus, documents=pl.DataFrame(records, schema=DOCUMENT_SCHEMA))


def _tag_hidden_nouns(corpus: Corpus) -> None:
    """French "le pas" and "abus de pouvoir" end in nouns, but "de pouvoir mesurer" has none."""
    language, classes = corpus.language, np.array(corpus.language.word_classes)
    is_listed = corpus.vocabulary.is_in(language.hidden_nouns).to_numpy()
    tokens = np.flatnonzero(is_listed[corpus.words] & (corpus.flags & SENTENCE_START == 0))
    before, after = (classes[corpus.tags.take(tokens + step, mode="clip")] for step in (-1, 1))
    is_last = np.append(corpus.flags & SENTENCE_START > 0, True)[tokens + 1]
    after_preposition = (before == "ADP") & (is_last | ~np.isin(after, ("VERB", "AUX")))
    corpus.tags[tokens[(before == "DET") | after_preposition]] = language.word_classes.index("NOUN")


def _place_markup(corpus: Corpus, index: int, document: Document) -> dict[str, list]:
    """Carry over what the reader found: clutter and tags into the corpus's columns, pages and translations returned."""
    if not (document.page_starts or document.clutter or document.translations or document.tagged):
        return {"pages": [], "translations": []}
    first, end = corpus.document_bounds[index : index + 2]
    starts, ends = corpus.character_spans(index, np.arange(first, end), np.arange(first, end))
    flags, tags = corpus.flags[first:end], corpus.tags[first:end]
    for low, high in np.searchsorted(starts, document.clutter):
        flags[low:high] |= CLUTTER
    if document.tagged:
        _adopt_tags(document.tagged, starts, ends, tags, flags, corpus.language)
    segments = np.searchsorted(starts, [segment[:2] for segment in document.translations]).tolist()
    return {
        "pages": np.searchsorted(starts, document.page_starts).tolist(),
        "translations": [
            {"first": low, "end": high, "language": segment.language, "text": segment.text}
            for (low, high), segment in zip(segments, document.translations, strict=True)
        ],
    }


def _adopt_tags(
    tagged: list[TaggedWord],
    starts: np.ndarray,
    ends: np.ndarray,
    tags: np.ndarray,
    flags: np.ndarray,
    language: Language,
) -> None:
    """A pre-tagged file's tags and sentences win wherever its words are ours, so hyphenated words still stay whole."""
    tokens = {span: token for token, span in enumerate(zip(starts.tolist(), ends.tolist(), strict=True))}
    names, classes = language.tags, language.word_classes
    is_penn = language.tagset == "penn"
    for word in reversed(tagged):
        if (token := tokens.get((word.start, word.end))) is None:
            continue
        flags[token] |= SENTENCE_START * word.opens_sentence
        word_class = _NEAREST_CLASS.get(word.upos, word.upos) if is_penn else word.upos
        if is_penn and word.xpos in names:
            tags[token] = names.index(word.xpos)
        elif word_class in classes and classes[tags[token]] not in (word_class, word.upos):
            tags[token] = classes.index(word_class)
