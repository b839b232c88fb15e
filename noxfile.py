"""Every check, each in an environment of its own making. ``nox`` alone runs what CI runs."""

import nox

nox.needs_version = ">=2025.2.9"
nox.options.reuse_venv = "yes"

PROJECT = nox.project.load_toml("pyproject.toml")


def install(session, *groups):
    session.install("-q", "-e", ".[plot,dask]", *nox.project.dependency_groups(PROJECT, *groups))


@nox.session
def check(session):
    """Lint, types, import layers, tests, doctests and the manual."""
    install(session, "lint", "test", "referees", "docs")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports")
    session.run("sphinx-build", "-q", "-W", "--keep-going", "docs", "build/docs")
    session.run("pytest", "-q", "-n", "auto", "--maxprocesses", "4", *session.posargs)
