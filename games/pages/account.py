"""The account page. Each of its forms also has a page of its own, where mistakes are shown."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django import forms as django_forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext_noop

from games.accounts import credentials, export, forms, merging
from games.accounts.changes import withdraw
from games.accounts.deletion import delete_player
from games.accounts.renaming import rename
from games.accounts.repeats import form_secret, merge_once
from games.accounts.sealing import seal, unseal
from games.errors import Refusal, SignInNeeded
from games.pages.errors import csrf_failure
from games.players.models import Player
from games.players.operations import check_not_banned
from games.players.sessions import visitor
from games.runtime.threads import step_aside
from games.sentences import word
from games.throttles import GUESTS, RENAMES, Throttle, address_of

DOWNLOADS = Throttle("too_many_downloads", "10 per minute")
MAX_WAITING_TO_HASH = 16
_CODE_COOKIE = "recovery_code"
_CODE_SHOWN_SECONDS = 30 * 60
# News waits in a cookie, in English. The page that shows it translates it.
_READY = gettext_noop("Your account is ready.")
_SET = gettext_noop("Your new password is set.")
_SIGNED_OUT = gettext_noop("You are signed out.")

Entered = dict[str, Any]


def overview(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None:
        return sign_in(request)
    name_form = forms.NameForm(initial={"name": player.name})
    context = {"name_form": name_form, "credentials_form": forms.CredentialsForm()}
    return render(request, "account/overview.html", context)


def change_name(request: HttpRequest) -> HttpResponse:
    player = _player(request)

    def submit(entered: Entered) -> HttpResponse:
        check_not_banned(player)
        RENAMES.spend(player.pk)
        rename(player, entered["name"])
        return _done(request, gettext_noop("Your name is changed."))

    return _form_page(request, "name", forms.NameForm, submit)


def create(request: HttpRequest) -> HttpResponse:
    guest = visitor(request)
    if guest and guest.username:
        return redirect(_code_page(request) if request.method == "POST" else _onward(request))

    def submit(entered: Entered) -> HttpResponse:
        player, address, code = guest or Player(), address_of(request), _new_code(request)
        if guest is None:
            GUESTS.spend(address)
            player.set_name(entered["name"])
        _wait_to_hash(request)
        credentials.add_credentials(player, entered["username"], entered["password"], code, address)
        (update_session_auth_hash if guest else login)(request, player)
        return _show_code(request, code, _READY)

    form = forms.CredentialsForm if guest else forms.NewcomerForm
    again = partial(_show_code_again, request, "password", _READY)
    return _form_page(request, "create", form, submit, again)


def sign_in(request: HttpRequest) -> HttpResponse:
    def submit(entered: Entered) -> HttpResponse:
        _enter(request, _check_password(request, entered["username"], entered["password"]))
        return redirect(_onward(request))

    return _form_page(request, "sign_in", forms.SignInForm, submit)


def recover(request: HttpRequest) -> HttpResponse:
    def submit(entered: Entered) -> HttpResponse:
        _wait_to_hash(request)
        address = address_of(request)
        account = credentials.check_recovery_code(entered["username"], entered["code"], address)
        if guest := _guest_to_merge(request):
            merging.check_mergeable(guest, account)  # A refusal must not cost the code.
        code = _new_code(request)
        credentials.use_recovery_code(account, entered["new_password"], code)
        _enter(request, account)
        return _show_code(request, code, _SET)

    again = partial(_show_code_again, request, "new_password", _SET)
    return _form_page(request, "recover", forms.RecoveryForm, submit, again)


def change_password(request: HttpRequest) -> HttpResponse:
    old_hash = getattr(request.user, "password", "")

    def again() -> HttpResponse | None:
        """The first of two presses ends the second's session, before or while it is answered."""
        if not Player.objects.filter(pk=request.user.pk or 0, password=old_hash).exists():
            with suppress(Refusal):
                _enter(request, _account_opened_by(request, "new_password"))
                return _done(request, _SET)
        return None

    if visitor(request) is None and (answer := again()):
        return answer
    account = _account(request)

    def submit(entered: Entered) -> HttpResponse:
        _confirm(request, account, entered)
        credentials.change_password(account, entered["new_password"])
        update_session_auth_hash(request, account)
        return _done(request, _SET)

    return _form_page(request, "password", forms.NewPasswordForm, submit, again)


def replace_code(request: HttpRequest) -> HttpResponse:
    account = _account(request)

    def submit(entered: Entered) -> HttpResponse:
        _confirm(request, account, entered)
        credentials.set_recovery_code(account, code := _new_code(request))
        return _show_code(request, code, gettext_noop("Your old code no longer works."))

    return _form_page(request, "replace_code", forms.PasswordForm, submit)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the CSRF token, which must not keep a second press from its code."""
    player = request.path.startswith(reverse("account")) and visitor(request)
    if player and credentials.account_with_code(player.username or "", _new_code(request)):
        return redirect(_code_page(request))
    return csrf_failure(request)


def show_code(request: HttpRequest) -> HttpResponse:
    """The new recovery code, until its owner has saved it. Only their browser holds it."""
    account = _account(request)
    code = unseal(request.COOKIES.get(_CODE_COOKIE, ""), _session_key(request))
    if (
        request.method != "POST"
        and code
        and credentials.account_with_code(account.get_username(), code)
    ):
        return render(request, "account/code.html", {"code": code})
    response = redirect(_onward(request))
    response.delete_cookie(_CODE_COOKIE, reverse("account-new-code"))
    return response


def sign_out(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None:
        return _done(request, _SIGNED_OUT)

    def submit(entered: Entered) -> HttpResponse:
        if not (player.username or player.on_several_devices):
            withdraw(player)  # Nobody can come back to these seats and games.
        logout(request)
        return _done(request, _SIGNED_OUT)

    form = django_forms.Form if player.username else forms.ConsentForm
    return _form_page(request, "sign_out", form, submit)


def delete(request: HttpRequest) -> HttpResponse:
    player = _player(request)

    def submit(entered: Entered) -> HttpResponse:
        if player.username:
            _confirm(request, player, entered)
        delete_player(player)
        logout(request)
        messages.success(request, gettext_noop("Your data is deleted. Thank you for playing."))
        return redirect("/")

    form = forms.DeletionForm if player.username else forms.ConsentForm
    return _form_page(request, "delete", form, submit)


def download(request: HttpRequest, kind: str) -> HttpResponse:
    player = _player(request)
    DOWNLOADS.spend(player.pk)
    name = content_disposition_header(True, f"solitaire-race.{kind}")
    headers = {"Content-Disposition": name}
    if kind == "csv":
        return HttpResponse(export.as_csv(player), "text/csv; charset=utf-8", headers=headers)
    return HttpResponse(export.as_json(player), "application/json", headers=headers)


def _form_page(
    request: HttpRequest,
    name: str,
    form_class: type[django_forms.Form],
    submit: Callable[[Entered], HttpResponse],
    again: Callable[[], HttpResponse | None] = lambda: None,
) -> HttpResponse:
    """`again` answers if the form failed only because an earlier press has done its work."""
    entered = request.POST if request.method == "POST" else None
    known = {"username": request.user.get_username()} if entered else {}
    form = form_class(entered, initial=known)
    status = 400 if form.errors else 200
    headers = {}
    if form.is_valid():
        try:
            return submit(form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, word(refusal))
            status, headers = refusal.status, refusal.headers
    if form.errors and (answer := again()):
        return answer
    context = {"form": form, "guest": _guest_to_merge(request)}
    html = render_to_string(f"account/{name}.html", context, request)
    return HttpResponse(html, status=status, headers=headers)


def _enter(request: HttpRequest, account: Player) -> None:
    # The other of two presses may have made this very guest the account.
    if (guest := _guest_to_merge(request)) and guest != account:
        played = guest.attempts.exists()
        merge_once(guest, account)
        if played:
            messages.success(
                request,
                gettext_noop("The games that you played as a guest are now in your account."),
            )
    login(request, account)


def _guest_to_merge(request: HttpRequest) -> Player | None:
    player = visitor(request)
    return player if merging.brings_history(player) else None


def _player(request: HttpRequest) -> Player:
    if player := visitor(request):
        return player
    raise SignInNeeded("not_signed_in")


def _account(request: HttpRequest) -> Player:
    if (player := _player(request)).username:
        return player
    raise SignInNeeded("guest_has_no_password")


def _confirm(request: HttpRequest, account: Player, entered: Entered) -> None:
    _check_password(request, account.get_username(), entered["password"])


def _check_password(request: HttpRequest, username: str, password: str) -> Player:
    _wait_to_hash(request)
    return credentials.check_password(username, password, address_of(request))


def _wait_to_hash(request: HttpRequest) -> None:
    """An address that has used up its tries takes no place in the queue."""
    credentials.PASSWORDS_BY_ADDRESS.check(address_of(request))
    step_aside("passwords", most=MAX_WAITING_TO_HASH)


def _done(request: HttpRequest, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("account")


def _account_opened_by(request: HttpRequest, password_field: str) -> Player:
    username, password = request.POST.get("username", ""), request.POST.get(password_field, "")
    form = forms.SignInForm({"username": username, "password": password})
    if not form.is_valid():
        raise SignInNeeded("not_signed_in")
    return _check_password(request, **form.cleaned_data)


def _new_code(request: HttpRequest) -> str:
    """A form that is sent twice makes the same code, so neither answer spoils the other's."""
    return credentials.recovery_code_from(form_secret(request))


def _show_code_again(request: HttpRequest, password_field: str, news: str) -> HttpResponse | None:
    username, code = request.POST.get("username", ""), _new_code(request)
    if "\0" in username or not credentials.account_with_code(username, code):
        return None
    _enter(request, _account_opened_by(request, password_field))
    return _show_code(request, code, news)


def _code_page(request: HttpRequest) -> str:
    return f"{reverse('account-new-code')}?{urlencode({'next': _onward(request)})}"


def _show_code(request: HttpRequest, code: str, news: str) -> HttpResponse:
    """On a page of its own, so that a reload does not send the form again."""
    messages.success(request, news)
    response = redirect(_code_page(request))
    response.set_cookie(
        _CODE_COOKIE,
        seal(code, _session_key(request)),
        max_age=_CODE_SHOWN_SECONDS,
        path=reverse("account-new-code"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _session_key(request: HttpRequest) -> str:
    if request.session.session_key is None:  # Signing in as someone else leaves it unsaved.
        request.session.save()
    return str(request.session.session_key)


def _onward(request: HttpRequest) -> str:
    onward = request.GET.get("next", "")
    ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
    return onward if ours else reverse("account")
