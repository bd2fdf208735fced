"""The account page's forms. A mistake is reported beside its field."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from games.accounts.credentials import clean_username
from games.errors import Refusal
from games.players.models import Player
from games.players.names import clean_person_name
from games.sentences import word
from games.typed_text import fold

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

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
            raise forms.ValidationError(word(refusal)) from refusal


def _text(autocomplete: str) -> forms.TextInput:
    return forms.TextInput({"autocomplete": autocomplete, **_VERBATIM})


def _password(label: "StrOrPromise") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


class _NewPassword(forms.CharField):
    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(
            label=label,
            strip=False,
            help_text=_("Use at least 8 characters. Avoid common passwords and your username."),
            widget=forms.PasswordInput({"autocomplete": "new-password"}),
        )


class _SetsPassword(forms.Form):
    """The username is the one that was typed, or else the one in `initial`."""

    def clean(self) -> None:
        entered = self.cleaned_data
        owner = Player(username=fold(entered.get("username") or self.initial.get("username") or ""))
        for name, field in self.fields.items():
            if isinstance(field, _NewPassword) and name in entered:
                try:
                    validate_password(entered[name], owner)
                except forms.ValidationError as error:
                    self.add_error(name, error)


class NameForm(forms.Form):
    name = CleanedField(
        clean_person_name,
        label=_("Your name"),
        help_text=_("Other players see this."),
        widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false", "dir": "auto"}),
    )


class CredentialsForm(_SetsPassword):
    username = CleanedField(
        clean_username,
        label=_("Username"),
        help_text=_("It is only for signing in. Other players never see it."),
        widget=_text("username"),
    )
    password = _NewPassword(_("Password"))


class NewcomerForm(CredentialsForm, NameForm):
    pass


class SignInForm(forms.Form):
    username = forms.CharField(label=_("Username"), widget=_text("username"))
    password = _password(_("Password"))


class RecoveryForm(_SetsPassword):
    username = forms.CharField(label=_("Username"), widget=_text("username"))
    code = forms.CharField(label=_("Recovery code"), widget=_text("off"))
    new_password = _NewPassword(_("New password"))


class PasswordForm(forms.Form):
    password = _password(_("Current password"))


class NewPasswordForm(PasswordForm, _SetsPassword):
    new_password = _NewPassword(_("New password"))


class ConsentForm(forms.Form):
    sure = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick the box to continue.")},
    )


class DeletionForm(ConsentForm, PasswordForm):
    pass
