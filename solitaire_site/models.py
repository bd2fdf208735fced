from django.db import models


class SigningKey(models.Model):
    """The one key that signs this site's sessions. See signing_key.py."""

    fingerprint = models.CharField(max_length=64)
    value = models.TextField(blank=True)
    """Empty if the operator keeps the key, in SOLITAIRE_SECRET_KEY."""
