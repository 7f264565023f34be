"""Entries and files that the tests of lists, formats and imports share."""

import io

import openpyxl

from review.exchange.entry import Definition, Designation, Entry
from review.exchange.formats.delivery import Delivery
from review.exchange.formats.table import FORMATS
from review.exchange.lists import read_list


def entry(identifier="c1", **terms):
    """`entry(en="oil cooler|cooler", de="Ölkühler")`"""
    designations = [Designation(language, text) for language, texts in terms.items() for text in texts.split("|")]
    return Entry(designations, identifier=identifier).settle()


def full_entry():
    """Uses every field that an entry has."""
    return Entry(
        [
            Designation("en", "pitch bearing", "preferred", "fullForm", "noun", "", "It turns.", "Ode, p. 3", "a\nb"),
            Designation("en", "PB", "admitted", "acronym", "noun"),
            Designation("en", "blade ring", "deprecated"),
            Designation("de", "Blattlager", "preferred", "", "noun", "neuter"),
            Designation("es-MX", "corona", "deprecated", "shortForm"),
            Designation("es-MX", "rodamiento de pala", "preferred"),
        ],
        [Definition("en", "A ring that lets a blade turn & stop.", "Ode (2020)"), Definition("fr", "Une couronne.")],
        subject_field="Wind <energy>",
        note="Ask again.\nStatus: draft",
        status="approved",
        identifier="c0123456789ab",
    ).settle()


def written(key, entries, source="en", target="es"):
    delivery = Delivery("Wind & sun", source, target)
    return FORMATS[key].write(entries, delivery), [str(message) for message in delivery.left_out]


def read_back(key, entries):
    return read_list(f"terms.{FORMATS[key].extension}", written(key, entries)[0], "en").entries


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
