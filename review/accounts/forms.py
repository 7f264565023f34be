from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from review.models.projects import Role

PASSWORD_HELP = _("At least 8 characters. Not a common password, only digits, or like your username.")


def find_account(username: str) -> User | None:
    """Usernames may be typed in any letter case. It is compared here, as the databases know only ASCII's."""
    wanted = User.normalize_username(username).casefold()
    alike = [pk for pk, name in User.objects.values_list("pk", "username") if name.casefold() == wanted]
    return User.objects.filter(pk__in=alike).first()


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": _("The username or the password is wrong.")}

    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        account = find_account(typed)
        return account.username if account else typed


class AccountForm(UserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Letters, digits and @ . + - _, with no spaces.")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        if find_account(username := self.cleaned_data["username"]):
            raise self.instance.unique_error_message(User, ["username"])
        return username


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(label=_("Role"), choices=Role.choices, coerce=int, initial=Role.REVIEWER)
