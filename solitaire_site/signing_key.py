"""One secret key for all of a site's processes, as each would sign out players of another key.

A generated key is kept in the database, so it also travels in every backup.
"""

import hashlib
import logging

from django.conf import settings

from games.errors import OperatorError
from solitaire_site import environment
from solitaire_site.models import SigningKey
from solitaire_site.server_lock import postgresql_is_served

logger = logging.getLogger(__name__)


def agree_on_key() -> None:
    given = environment.text("SOLITAIRE_SECRET_KEY")
    fingerprint = hashlib.sha256(settings.SECRET_KEY.encode()).hexdigest()
    ours = {"fingerprint": fingerprint, "value": "" if given else settings.SECRET_KEY}
    stored, _ = SigningKey.objects.get_or_create(pk=1, defaults=ours)
    if stored.fingerprint == fingerprint:
        return
    if not given and stored.value:
        # The only setting changed after loading, as it needs the database. Nothing is signed yet.
        settings.SECRET_KEY = stored.value
    elif not given:
        raise OperatorError(
            "This site has been run with SOLITAIRE_SECRET_KEY. Set it to the same value here: "
            "any other key signs every player out."
        )
    elif postgresql_is_served():
        raise OperatorError(
            "SOLITAIRE_SECRET_KEY is not the key of this site's running processes. Give them all "
            "the same value, or stop them all before you change it."
        )
    else:
        logger.warning("SOLITAIRE_SECRET_KEY is new to this site, so every player is signed out")
        SigningKey(pk=1, **ours).save()
