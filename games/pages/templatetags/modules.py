"""Lets a page fetch all of a script's imports at once, instead of one level after another."""

import posixpath
import re
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^import\s[^;]*?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def preload_modules(*entries: str, priority: str = "auto") -> SafeString:
    links = ((static(module), priority) for module in _modules_of(*entries))
    return format_html_join("\n", '<link rel="modulepreload" href="{}" fetchpriority="{}">', links)


@cache
def _modules_of(*entries: str) -> list[str]:
    modules = list(entries)
    for module in modules:
        source = (settings.FRONTEND_DIR / "static" / module).read_text(encoding="utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if imported not in modules:
                modules.append(imported)
    return modules
