"""`python app.py` serves N-Queens. `flask run` and WSGI servers load `app:app`."""

if __name__ == "__main__":
    from nqueens.cli.serve import serve

    serve()
else:
    from nqueens.web import create_app

    app = create_app()
