"""Every undocumented name of a library that we rely on. pyproject.toml bounds their versions.

If one went, an override or an assignment of ours would silently do nothing.
"""

import inspect
import re
from importlib import import_module

import pytest

NAMES = {
    # solitaire_site/server/launcher.py
    "daphne.server.Server": [
        *("listen_success", "listen_error", "kill_all_applications"),
        *("http_factory", "ws_factory", "connections"),
    ],
    "daphne.http_protocol.WebRequest": ["process"],
    "daphne.ws_protocol.WebSocketProtocol": ["serverSend", "server"],
    "twisted.internet.tcp.Port": ["socket"],
    "twisted.web.http.HTTPChannel": ["requestFactory"],
    # solitaire_site/server/pages.py
    "a2wsgi.wsgi.build_environ": ["build_environ"],
    # solitaire_site/static_files.py
    "django.contrib.staticfiles.storage.HashedFilesMixin": ["patterns"],
    # games/db/sqlite/base.py and games/db/text.py
    "django.db.backends.sqlite3.base.DatabaseWrapper": ["_start_transaction_under_autocommit"],
    "django.db.backends.base.base.BaseDatabaseWrapper": [
        *("_commit", "_rollback", "_close", "execute_wrappers"),
    ],
}

IMPORTED = {
    "django.conf.locale": ["LANG_INFO"],
    "django.http": ["parse_cookie"],
    "django.utils.dates": ["WEEKDAYS"],
    "django.utils.formats": ["date_format", "get_format", "time_format"],
    "django.utils.text": ["get_text_list"],
    # update_translations.py
    "django.utils.translation": ["templatize"],
    "babel.messages.extract": ["DEFAULT_KEYWORDS"],
    "babel.messages.plurals": ["get_plural"],
}


@pytest.mark.parametrize("owner", NAMES)
def test_a_library_still_uses_the_names_that_we_rely_on(owner):
    module, _, name = owner.rpartition(".")
    used = re.findall(
        r"(?:self\.|def )(\w+)", inspect.getsource(getattr(import_module(module), name))
    )
    assert set(NAMES[owner]) <= set(used)


@pytest.mark.parametrize("module", IMPORTED)
def test_a_library_still_has_the_names_that_we_import(module):
    assert set(IMPORTED[module]) <= set(dir(import_module(module)))
