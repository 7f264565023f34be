from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from review.corpus_languages import corpus_language_choices
from review.models.references import ReferenceCorpus
from review.references.comparison import BUILT_IN


class NewReferenceForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    language = forms.ChoiceField(label=_("Language"), choices=corpus_language_choices, initial="en")


class ChoiceForm(forms.Form):
    reference: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Compare the corpus with"), required=False, empty_label=BUILT_IN
    )

    def __init__(self, data: QueryDict | None, usable: QuerySet[ReferenceCorpus], current: int | None) -> None:
        super().__init__(data, initial={"reference": current})
        self.fields["reference"].queryset = usable  # type: ignore[attr-defined]
