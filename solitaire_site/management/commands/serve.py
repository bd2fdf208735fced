from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from games.errors import OperatorError
from games.management import base
from solitaire_site import environment, monitoring, preparation
from solitaire_site.announcing import announcement
from solitaire_site.cli import DEFAULT_HOST


class Command(base.Command):
    help = "Run the site: migrate, prepare static files and deals, and listen."

    def add_arguments(self, parser: ArgumentParser) -> None:
        # cli.py reads these two first, as the settings depend on them.
        parser.add_argument("--host", default=DEFAULT_HOST, help="0.0.0.0 lets your network in")
        parser.add_argument("--url", help="the address that people use, if by a tunnel or a proxy")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--metrics-port", type=int, help="serve Prometheus metrics there")
        parser.add_argument("--metrics-host", default="127.0.0.1")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address, metrics = _resolve(host, port, "--"), None
        if (metrics_port := options["metrics_port"]) is not None:
            metrics = _resolve(options["metrics_host"], metrics_port, "--metrics-"), metrics_port
        preparation.prepare()

        from solitaire_site.server.launcher import SiteServer  # noqa: I001 (makes the loop)
        from solitaire_site.asgi import application

        if metrics:
            monitoring.serve_metrics(application.hub, *metrics)

        def on_ready(bound_port: int) -> None:
            if metrics:
                application.hub.tasks.every(0, monitoring.measure_loop_lag)
            self.stdout.write(announcement(address, bound_port))
            self.stdout.flush()

        SiteServer(application, address, port, on_ready).run()


def _resolve(host: str, port: int, prefix: str) -> str:
    if not 0 <= port <= 65535:
        raise OperatorError(f"{prefix}port must be from 0 to 65535, not {port}.")
    try:
        return environment.resolve(host, f"{prefix}host")
    except ImproperlyConfigured as error:
        raise OperatorError(str(error)) from error
