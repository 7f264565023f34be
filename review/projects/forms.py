from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from review.corpus_languages import corpus_language_choices
from review.models.documents import Document
from review.models.projects import Project


class NewProjectForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=200,
        widget=forms.TextInput({"autofocus": True, "placeholder": _("A subject field, a client or a job")}),
    )
    language = forms.ChoiceField(
        label=_("Language of the documents"),
        required=False,
        choices=lambda: [("", gettext("Tell from the documents")), *corpus_language_choices()],
    )


class SettingsForm(forms.ModelForm):
    language = forms.ChoiceField(
        label=_("Language of the documents"),
        choices=corpus_language_choices,
        help_text=_("A change reads the documents again, and resets the tag patterns and the reference corpus."),
    )
    min_count = forms.IntegerField(
        label=_("Fewest occurrences of a candidate"),
        required=False,
        min_value=1,
        max_value=1000,
        widget=forms.NumberInput({"placeholder": _("Automatic")}),
        help_text=_(
            "Left empty, only a large corpus drops the candidates seen once. Known and decided terms always stay."
        ),
    )
    overlap_share = forms.IntegerField(
        label=_("Share of candidates that two reviewers judge, in percent"),
        min_value=0,
        max_value=100,
        help_text=_("Each judges them without seeing the other's answer, which measures how well they agree."),
    )

    class Meta:
        model = Project
        fields = ["name", "language", "min_count", "overlap_share"]

    def __init__(self, data: QueryDict | None, instance: Project) -> None:
        super().__init__(data, instance=instance, initial={"overlap_share": round(100 * instance.overlap_share)})

    def clean_overlap_share(self) -> float:
        return self.cleaned_data["overlap_share"] / 100


class CitationForm(forms.ModelForm):
    class Meta:
        model = Document
        fields = ["title", "author", "year"]
