"""The web app: the only code that imports Flask. `create_app` is its one public name."""

import hashlib
from pathlib import Path

from flask import Flask
from flask_compress import Compress

from nqueens import limits
from nqueens.settings import Settings
from nqueens.web import errors, guards, services, templating
from nqueens.web.views import check, count, download, play, solution, solutions, steps

__all__ = ["create_app"]

_ONE_YEAR = 365 * 24 * 3600
# A form's encoding adds to the text, and text that is a little too long should be handed back.
_LARGEST_REQUEST = limits.ANSWER_BYTES * 3 // 2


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
        # In the path, so that the files' relative links to each other are versioned too.
        static_url_path=f"/static/{_fingerprint(root / 'static')}",
    )
    app.config.update(
        MAX_CONTENT_LENGTH=_LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=_LARGEST_REQUEST,
        SEND_FILE_MAX_AGE_DEFAULT=_ONE_YEAR,
        COMPRESS_STREAMS=False,
        COMPRESS_LEVEL=3,
    )
    services.install(app, settings)
    Compress(app)
    for part in guards, errors, templating:
        part.install(app)
    for view in solutions, solution, count, download, play, check, steps:
        app.register_blueprint(view.blueprint)
    return app


def _fingerprint(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:10]
