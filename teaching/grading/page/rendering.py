"""A notebook's Markdown as HTML. Nothing a student typed becomes a tag, a link or a request."""

import base64
import re
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from teaching.grading.submission import Cell

PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp);base64,[\w+/=]+")
PICTURE_TAG = re.compile(r"<img\b[^<>]*?\bsrc=[\"']([^\"'<>]+)[\"'][^<>]*>", re.IGNORECASE)
BRACKETED_MATH = re.compile(r"\\\\?\((.{1,500}?)\\\\?\)|\\\\?\[(.{1,2000}?)\\\\?\]", re.DOTALL)
KINDS = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp"}


def _picture(address: str) -> str:
    return f'<img src="{escape(address)}" alt="A picture in the answer">'


def _image(_: Any, tokens: Any, place: int, options: Any, pictures: dict[str, str]) -> str:
    address = str(tokens[place].attrs["src"])
    name = unquote(address).removeprefix("attachment:")
    if name in pictures:
        return _picture(pictures.pop(name))
    if PICTURE.fullmatch(address):
        return _picture(address)
    return (
        '<em class="absent">[A picture that is not inside the notebook, or is of another kind]</em>'
    )


def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # Indented lines are more often a proof's layout than code.
    markdown.enable("table").disable(["link", "autolink", "reference", "code"])
    markdown.use(dollarmath_plugin, double_inline=True, allow_labels=False, allow_digits=False).use(
        amsmath_plugin
    )
    markdown.add_render_rule("image", _image)
    return markdown


def _stars(_: Any, tokens: Any, place: int, *rest: Any) -> str:
    return str(tokens[place].markup)


GIVEN, TYPED = _markdown(), _markdown()
for rule in ("em_open", "em_close"):
    TYPED.add_render_rule(rule, _stars)  # in a proof, p*t*q is a product


def given(text: str) -> str:
    """A question or a sample answer, whose line breaks mean nothing."""
    return str(GIVEN.render(re.sub(r"(?<!\n)\n(?!\n)", " ", text)))


def _cell(cell: Cell) -> str:
    pictures = dict(cell.pictures)
    if cell.is_code:
        html = f"<pre>{escape(cell.words)}</pre>"
    else:
        source = PICTURE_TAG.sub(r"![](<\1>)", cell.source)
        source = BRACKETED_MATH.sub(lambda m: f"${m[1]}$" if m[1] else f"$${m[2]}$$", source)
        html = TYPED.render(source, pictures)
    # A picture that was pasted is shown even if the text that pointed to it is gone.
    return html + "".join(map(_picture, pictures.values()))


def cells(typed: list[Cell]) -> str:
    return "".join(map(_cell, typed))


def other_file(name: str, content: bytes, address: str) -> str:
    """Something handed in beside the notebook. Its name, which has the student's, is hidden."""
    ending = name.rpartition(".")[2].lower()
    if ending in KINDS:
        return _picture(f"data:image/{KINDS[ending]};base64,{base64.b64encode(content).decode()}")
    return f'<p><a href="{escape(address)}">Download the {escape(ending[:10])} file</a></p>'
