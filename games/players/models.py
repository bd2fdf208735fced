from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models

from games import clock
from games.players.made_up_names import guest_name
from games.players.names import MAX_NAME_CODE_POINTS, clean_person_name
from games.typed_text import fold, without_accents


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=fold(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        if len(username := fold(username)) not in range(1, 61):
            raise ValidationError("A username has 1 to 60 characters.")
        player = Player(username=username, is_staff=True, is_superuser=True, named=False)
        player.set_name(guest_name())  # Other players see it, and must not learn the username.
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest, who has no username; an account; or a bot."""

    name = models.CharField(max_length=MAX_NAME_CODE_POINTS)
    name_key = models.TextField(editable=False, db_index=True)
    """The name folded, for spotting two players with one name."""
    plain_name = models.TextField(editable=False, default="", db_default="")
    """`name_key` without accents, for searching. `save` keeps it so."""
    named = models.BooleanField(default=True)
    """False while the name is one that the server made up."""
    username = models.CharField(max_length=60, unique=True, null=True, blank=True)
    recovery_code_hash = models.CharField(max_length=128, blank=True, editable=False)
    bot = models.CharField(max_length=8, blank=True)
    """A bot's strength; empty for a person."""
    demo = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    """False once deleted: a nameless row stays, so that others' results keep their places."""
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
    """Who has this guest's games now."""
    on_several_devices = models.BooleanField(default=False, db_default=False)
    """Has used a device link, so a guest who signs out may still be playing elsewhere."""
    language = models.CharField(max_length=15, blank=True, db_default="")
    """Empty until they choose one: each of their browsers then has its own."""
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=clock.now)
    seen_at = models.DateTimeField(default=clock.now)
    """The last visit, to within a day."""

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(demo=True), name="demo_players")]
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"], condition=~models.Q(bot=""), name="one_bot_of_each_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or "name_key" in fields:
            self.plain_name = without_accents(self.name_key)
            options["update_fields"] = fields and [*fields, "plain_name"]
        super().save(**options)

    def set_name(self, typed: str) -> None:
        self.name = clean_person_name(typed)
        self.name_key = fold(self.name)
