"""Usernames, passwords and recovery codes.

Hashing a password takes a good part of a second, so none is hashed inside a transaction.
"""

import hashlib

import regex
from django.contrib.auth import authenticate
from django.db import IntegrityError, transaction

from games.accounts.hashing import turn_to_hash
from games.errors import Conflict, Refusal
from games.players.models import Player
from games.throttles import Throttle
from games.typed_text import fold

PASSWORDS_BY_ADDRESS = Throttle("too_many_passwords_from_address", "180 per minute")
# A guesser is stopped at their own address long before the owner is locked out everywhere.
WRONG_PASSWORDS = Throttle("too_many_wrong_passwords_from_address", "10 per 10 minutes")
WRONG_PASSWORDS_ANYWHERE = Throttle("too_many_wrong_passwords", "100 per 10 minutes")
# A code cannot be guessed, so nobody at another address may use up its owner's tries.
WRONG_RECOVERY_CODES = Throttle("too_many_recovery_codes", "10 per 10 minutes")

USERNAME_LENGTHS = range(2, 61)

_USERNAME = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}_.@+-]*")
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LOOKALIKES = str.maketrans("oil", "011")


def clean_username(typed: str) -> str:
    """A new username, as it is stored."""
    username = fold(typed)
    if len(username) not in USERNAME_LENGTHS:
        raise Refusal("username_length", least=USERNAME_LENGTHS[0], most=USERNAME_LENGTHS[-1])
    if not _USERNAME.fullmatch(username):
        raise Refusal("username_characters")
    if Player.objects.filter(username=username).exists():
        raise Conflict("username_taken")
    return username


def add_credentials(player: Player, username: str, password: str, code: str, address: str) -> None:
    """Make an account of a guest, or of an unsaved player."""
    PASSWORDS_BY_ADDRESS.spend(address)
    _set_password(player, password)
    fields = {"username": username, "password": player.password, "recovery_code_hash": _hash(code)}
    try:
        with transaction.atomic():
            if player.pk is None:
                player.save()
            guest = Player.objects.filter(pk=player.pk, username=None, is_active=True)
            if not guest.update(**fields):
                raise Conflict("already_has_username")
    except IntegrityError as error:
        raise Conflict("username_taken") from error
    player.refresh_from_db()


def check_password(username: str, password: str, address: str) -> Player:
    """The account that they open."""
    PASSWORDS_BY_ADDRESS.spend(address)
    # Guesses count against one password, so that a new one starts with all its tries.
    owner = Player.objects.filter(username=fold(username)).first()
    target = fold(username), owner and owner.get_session_auth_hash()[:8]
    with turn_to_hash():
        WRONG_PASSWORDS.check((target, address))
        WRONG_PASSWORDS_ANYWHERE.check(target)
        account = authenticate(username=username, password=password)
    if not isinstance(account, Player):
        WRONG_PASSWORDS.spend((target, address))
        WRONG_PASSWORDS_ANYWHERE.spend(target)
        raise Refusal("wrong_password")
    return account


def change_password(account: Player, password: str) -> None:
    """Every session that was opened with the old one ends."""
    unchanged = Player.objects.filter(pk=account.pk, password=account.password)
    _set_password(account, password)
    if not unchanged.update(password=account.password):
        raise Conflict("password_just_changed")


def set_recovery_code(account: Player, code: str) -> None:
    account.recovery_code_hash = _hash(code)
    account.save(update_fields=["recovery_code_hash"])


def check_recovery_code(username: str, code: str, address: str) -> Player:
    """The account that they open. The code is not used up until `use_recovery_code`."""
    PASSWORDS_BY_ADDRESS.spend(address)
    WRONG_RECOVERY_CODES.check((fold(username), address))
    account = account_with_code(username, code)
    if account is None:
        WRONG_RECOVERY_CODES.spend((fold(username), address))
        raise Refusal("wrong_recovery_code")
    return account


def use_recovery_code(account: Player, password: str, next_code: str) -> None:
    """Trade the code that was checked for a new password."""
    _set_password(account, password)
    unused = Player.objects.filter(pk=account.pk, recovery_code_hash=account.recovery_code_hash)
    if not unused.update(password=account.password, recovery_code_hash=_hash(next_code)):
        raise Conflict("recovery_code_just_used")


def account_with_code(username: str, code: str) -> Player | None:
    """It limits no guesses: a code that someone typed goes to `check_recovery_code`."""
    accounts = Player.objects.filter(username=fold(username), is_active=True)
    return accounts.filter(recovery_code_hash=_hash(code)).first()


def recovery_code_from(secret: str) -> str:
    letters = [_CODE_LETTERS[byte % 32] for byte in hashlib.sha256(secret.encode()).digest()]
    return "-".join("".join(letters[start : start + 5]) for start in range(0, 20, 5))


def _set_password(player: Player, password: str) -> None:
    with turn_to_hash():
        player.set_password(password)


def _hash(code: str) -> str:
    # A hundred random bits cannot be guessed, so a quick hash without salt is enough.
    plain = "".join(filter(str.isalnum, fold(code))).translate(_CODE_LOOKALIKES)
    return hashlib.sha256(plain.encode()).hexdigest()
