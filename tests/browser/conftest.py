import os

import pytest
from playwright.sync_api import expect, sync_playwright

from games.engine.variants import VARIANTS
from tests.support.programs import need_program

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PATIENCE_MS = 30_000
_ALREADY_OFFERED = f"if (location.host) document.cookie = 'offered={'.'.join(VARIANTS)}; path=/'"


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run, as no other test could start an event loop while it lives."""
    chromium = need_program("chromium")
    # Playwright keeps an event loop running on this thread, which Django would object to.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def new_page(browser):
    """Opens a browser of its own: `new_page(site, phone=True, guest=site.guest("Ann"))`.

    Only a `newcomer` is offered the practice. Other options go to Playwright's `new_context`.
    A script error, or an error in the console other than a failed request, fails the test.
    """
    contexts, errors = [], []

    def note(message):
        failed_request = message.text.startswith(("Failed to load resource", "WebSocket conn"))
        if message.type == "error" and not failed_request:
            errors.append(message.text)

    def open_page(site, phone=False, guest=None, newcomer=False, **options):
        context = browser.new_context(
            **{"base_url": site.url, **(PHONE if phone else DESKTOP), **options}
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if not newcomer:
            context.add_init_script(_ALREADY_OFFERED)
        context.on("console", note)
        context.on("weberror", lambda event: errors.append(str(event.error)))
        for name, value in guest.http.cookies.items() if guest else ():
            context.add_cookies([{"name": name, "value": value, "url": site.url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
