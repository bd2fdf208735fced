"""The account page's forms. A mistake is reported beside its field."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from games.accounts.credentials import clean_username
from games.errors import Refusal
from games.players.names import clean_name

_VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false", "dir": "auto"}


class CleanedField(forms.CharField):
    """Text that one of the site's own `clean_…` functions tidies or refuses."""

    def __init__(self, cleaner: Callable[[str], str], **options: Any) -> None:
        super().__init__(strip=False, **options)
        self._cleaner = cleaner

    def clean(self, value: Any) -> str:
        try:
            return self._cleaner(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


def _text(autocomplete: str) -> forms.TextInput:
    return forms.TextInput({"autocomplete": autocomplete, **_VERBATIM})


def _password(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


def _new_password(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        help_text="At least 8 characters, and not a common one.",
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class NameForm(forms.Form):
    name = CleanedField(
        clean_name,
        label="Your name",
        help_text="What other players see. Any script, and emoji too.",
        widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false", "dir": "auto"}),
    )


class CredentialsForm(forms.Form):
    username = CleanedField(
        clean_username,
        help_text="Only for signing in: other players never see it.",
        widget=_text("username"),
    )
    password = _new_password("Password")


class NewcomerForm(CredentialsForm, NameForm):
    pass


class SignInForm(forms.Form):
    username = forms.CharField(widget=_text("username"))
    password = _password("Password")


class RecoveryForm(forms.Form):
    username = forms.CharField(widget=_text("username"))
    code = forms.CharField(label="Recovery code", widget=_text("off"))
    new_password = _new_password("New password")


class PasswordForm(forms.Form):
    password = _password("Current password")


class NewPasswordForm(PasswordForm):
    new_password = _new_password("New password")


class ConsentForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to go on."},
    )


class DeletionForm(ConsentForm, PasswordForm):
    pass
