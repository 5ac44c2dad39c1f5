"""Renders the files in `templates/`."""

from aegis.core.templating import templates


def render(name: str, **values: object) -> str:
    return templates("aegis.pipeline", "templates").get_template(f"{name}.jinja").render(values, plain=_plain)


def _plain(text: str) -> str:
    """Makes a user's text plain text in a Markdown table."""
    return "".join(c if c.isalnum() or c in " .,-+/()" else f"&#{ord(c)};" for c in " ".join(text.split()))
