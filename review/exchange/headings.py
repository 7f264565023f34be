"""What a column's heading says that it holds."""

import re

from extraction.candidates.forms import fold_for_search
from review.exchange.language_tags import language_name, language_names, tag_of_code, tag_of_name
from review.exchange.layout import Column

# In the product's six languages, without accents. `source` and `target` are settled by the other columns.
_WORDS = {
    "term": """term, preferred term, preferred, headword, keyword, entry, word, name, label, preflabel, designation,
        expression, phrase, candidate, terminology, glossary, non term, item, t term, source term, source text,
        source language, original, termino, palabra, entrada, denominacion, termino origen, terme, mot, begriff,
        begriffe, benennung, terminus, fachbegriff, stichwort, wort, termen, begrip, woord, termo, palavra""",
    "target": """target, target term, target text, target language, translation, equivalent, traduccion, equivalente,
        destino, termino destino, traduction, cible, ubersetzung, ziel, zielsprache, vertaling, doel, traducao""",
    "source": "source, reference, fuente, origen, quelle, bron, fonte",
    "admitted": """synonym, admitted, admitted term, variant, alternative, altlabel, sinonimo, variante, synonyme,
        synoniem, synoniemen""",
    "acronym": """acronym, abbreviation, abbr, sigla, acronimo, abreviatura, acronyme, sigle, abreviation, abkurzung,
        akronym, afkorting""",
    "deprecated": """deprecated, deprecated term, forbidden, forbidden term, do not use, avoid, obsolete, prohibido,
        no usar, desaconsejado, interdit, a eviter, verboten, verboden, proibido""",
    "definition": """definition, description, meaning, explanation, def, definicion, descripcion, significado,
        beschreibung, bedeutung, erklarung, definitie, omschrijving, definicao, descricao""",
    "definition_source": "definition source, source of definition, fuente de la definicion",
    "context": """context, example, usage example, term example, example sentence,
        contexto, ejemplo, contexte, exemple, kontext,
        beispiel, voorbeeld, exemplo""",
    "context_source": "context source, source of context, fuente del contexto",
    "part_of_speech": """part of speech, partofspeech, pos, word class, categoria gramatical, categorie grammaticale,
        wortart, woordsoort, classe gramatical""",
    "status": "status, usage, usage status, term status, estado, statut",
    "subject_field": """subject field, subjectfield, subject, domain, field, area, topic, dominio, campo, materia, tema,
        campo tematico, entry subject, entry domain, concept domain, e domains, domaine,
        fachgebiet, sachgebiet, domein, vakgebied""",
    "note": """note, comment, remark, nota, comentario, observaciones, remarque, commentaire, anmerkung, kommentar,
        entry note, bemerkung, opmerking, observacao, observacoes""",
    "language": "language, lang, language code, l code, idioma, lengua, langue, sprache, taal",
    "identifier": "id, e id, cid, entry id, term id, concept id, identifier",
    "ignored": "no, term no, nr, n, num, number, row, page, pagina, seite",
}
_ROLES = {phrase.strip(): role for role, phrases in _WORDS.items() for phrase in phrases.split(",")}
_LONGEST_HEADING = 100
# `Known terms` heads a list, where `error term` may be the first of it.
_TERM_PHRASE = re.compile(
    r"(?:known|approved|client|technical|key|main|domain|glossary|list of|lista de|liste de) (?:terms?|terminos|termes)"
    r"|term (?:name|text|list)"
)


def read_heading(heading: str) -> Column | None:
    """`Definition (ES)`, `term_en`, `Deutsch`: a role and perhaps a language. None for any other text."""
    if len(heading) > _LONGEST_HEADING:
        return None
    if role := _role(heading):
        return Column(role)
    if language := language_of_heading(heading):
        return Column("term", language)
    for gap in re.finditer(r"[\s_:(\[-]+", heading):
        first, second = heading[: gap.start()], heading[gap.end() :].rstrip(")]")
        for name, rest in ((first, second), (second, first)):
            if (role := _role(rest)) and (language := language_of_heading(name)):
                return Column("term" if role in ("source", "target") else role, language)
    return None


def language_heading(tag: str) -> str:
    """The language's name, where `read_heading` gives the same tag for that."""
    name = language_name(tag)
    return name if read_heading(name) == Column("term", tag) else f"lang={tag}"


def is_plain_heading(heading: str, language: str) -> bool:
    """Whether a list's only column could be headed so, and would hardly start with such a term."""
    column = read_heading(heading)
    if column is None or column.role != "term":
        return False
    if column.language:
        return bool(tag_of_name(heading)) or not tag_of_code(heading) or column.language.startswith(language)
    return heading[0].isupper() or "term" in fold_for_search(heading)


def _role(text: str) -> str:
    phrase = " ".join(re.findall(r"[^\W\d_]+", fold_for_search(text).replace("(s)", "")))
    if _TERM_PHRASE.fullmatch(phrase):
        return "term"
    return _ROLES.get(phrase) or _ROLES.get(phrase.removesuffix("s"), "")


def language_of_heading(text: str) -> str:
    # Nearly any three letters are the code of some language: only the codes of major ones count.
    if text.startswith("lang="):
        return tag_of_code(text.removeprefix("lang="))
    tag = tag_of_code(text)
    base = tag.partition("-")[0]
    return tag if len(base) == 2 and base in language_names("en") else tag_of_name(text)
