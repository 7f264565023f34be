import pytest

from extraction.reading.files import SourceFile
from extraction.reading.reader import read_files
from extraction.screening import other_language
from extraction.text.detection import detect_any_language, detect_language

TEXTS = {
    "en": "When the wind is strong, the controller has to turn the blades so that they do not take more power than "
    "the generator can use, and it will stop the rotor if there is a storm.",
    "es": "Cuando el viento es muy fuerte, el sistema tiene que girar las palas para que no den más potencia de la "
    "que puede usar, y si hay una tormenta se detiene el rotor con los frenos, pero sin daños.",
    "fr": "Quand le vent est très fort, il faut tourner les pales pour que la machine ne donne pas plus de puissance "
    "que prévu, et elle est mise à l'arrêt dans une tempête avec des freins qui sont sur le rotor.",
    "de": "Wenn der Wind sehr stark ist, werden die Blätter so gedreht, dass sie nicht mehr Leistung aufnehmen, als "
    "der Generator nutzen kann, und bei einem Sturm wird die Anlage mit den Bremsen angehalten.",
    "nl": "Als de wind heel sterk is, worden de bladen zo gedraaid dat ze niet meer vermogen opnemen dan de generator "
    "kan gebruiken, en bij een storm wordt het geheel met de remmen op de as stilgezet.",
    "pt": "Quando o vento é muito forte, o sistema tem de rodar as pás para que não deem mais potência do que ele "
    "pode usar, e em caso de uma tempestade o rotor é parado com os travões, mas sem danos ao gerador.",
}
POLISH = (
    "Kiedy wiatr jest bardzo silny to sterownik musi obrócić łopaty tak aby nie brały więcej mocy niż może przyjąć "
    "generator a jeśli będzie burza to wirnik się zatrzyma bo hamulce które są na wale już wtedy działają oraz "
    "chronią go przed tym co było dla niego zawsze najgorsze czyli przez wiele lat tylko od wiatru ale też po deszczu"
)


def flag(text, language):
    (document,) = read_files([SourceFile("a.txt", text.encode())], language)
    return other_language(document, language)


@pytest.mark.parametrize("code", TEXTS)
@pytest.mark.parametrize("copies", [1, 100])
def test_a_text_s_language_is_suggested(code, copies):
    assert detect_language(f"{TEXTS[code]} " * copies) == code


def test_a_document_in_another_language_is_flagged_with_its_code():
    assert flag(TEXTS["pt"], "pt") is None
    assert "(pt)" in str(flag(TEXTS["pt"], "es"))


def test_a_language_without_a_tagger_is_flagged_but_not_suggested():
    assert "(pl)" in str(flag(POLISH, "en"))
    assert detect_language(POLISH) is None


@pytest.mark.parametrize(
    "text",
    ["", "12 34", "de la", "rotor\nhub\nnacelle", "for (i = 0; i < n; i++) x[i] = 0;", TEXTS["en"] + TEXTS["fr"]],
)
def test_short_mixed_and_wordless_texts_get_no_verdict(text):
    assert detect_any_language(text) is None
