"""The web app: the only code that imports Flask. `create_app` is its one public name."""

from pathlib import Path

from flask import Flask
from flask_compress import Compress

from nqueens.settings import Settings
from nqueens.web import assets, bodies, errors, guards, languages, services, templating, turns
from nqueens.web.check.view import blueprint as check_pages
from nqueens.web.count import blueprint as count_pages
from nqueens.web.download import blueprint as download_pages
from nqueens.web.health import blueprint as health_pages
from nqueens.web.play.view import blueprint as play_pages
from nqueens.web.solution import blueprint as solution_pages
from nqueens.web.solutions import blueprint as solutions_pages
from nqueens.web.steps.view import blueprint as steps_pages
from nqueens.web.totals import blueprint as totals_pages

__all__ = ["create_app"]


def create_app() -> Flask:
    """The app, as the NQUEENS_* variables configure it."""
    return build_app(Settings.from_environment())


def build_app(settings: Settings) -> Flask:
    # A wheel has templates and static files in this folder; a checkout has them at its top.
    here = Path(__file__).parent
    root = here if (here / "templates").is_dir() else here.parent.parent
    app = Flask(
        __name__,
        template_folder=root / "templates",
        static_folder=root / "static",
        static_url_path=assets.url_path(root / "static"),
    )
    app.config.update(COMPRESS_STREAMS=False, COMPRESS_LEVEL=3)
    services.install(app, settings)
    Compress(app)
    for part in languages, assets, guards, turns, bodies, errors, templating:
        part.install(app)
    tabs = solutions_pages, play_pages, steps_pages, check_pages
    others = solution_pages, totals_pages, count_pages, download_pages, health_pages
    for blueprint in *tabs, *others:
        app.register_blueprint(blueprint)
    return app
