"""Shows the types of calls and cards by name, where the reference would list all their values."""

from docutils import nodes
from sphinx import addnodes

from pybridgecore import plain

NAMES = {
    repr(getattr(plain, name)).removeprefix("typing."): name for name in ("CallText", "CardText")
}


def shorten(app, tree):
    for annotation in list(tree.findall(addnodes.desc_annotation)):
        short = text = annotation.astext()
        for values, name in NAMES.items():
            short = short.replace(values, name)
        if short != text:
            annotation[:] = [nodes.Text(short)]


def setup(app):
    app.connect("doctree-read", shorten)
