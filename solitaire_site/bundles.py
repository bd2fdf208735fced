"""Joins a script or stylesheet with all that it imports, so that a page needs few requests.

Over HTTP/1.1 a browser fetches six files at a time, and the table alone has some sixty modules.
A real bundler would need Node at install. This one knows only the forms that our modules use,
named imports and exported declarations of one name, and refuses any other.
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from graphlib import TopologicalSorter

Reader = Callable[[str], str]

_TOKEN = re.compile(
    r"""(?P<comment>//.*|/\*[\s\S]*?\*/)
    |(?P<text>"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*')
    |[^"'`/()\[\]{}]+|.""",
    re.VERBOSE,
)
_TEMPLATE_TEXT = re.compile(r"(?P<text>[`}](?:\\[\s\S]|[^\\`])*?(?:`|\$\{))")
_PATTERN = re.compile(r"(?P<text>/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/)")
_VALUE_FOLLOWS = re.compile(r"""(?:[^\w$)\]"'`/]|(?<![\w$.])(?:return|case|typeof|yield))$""")
_TEXT_NUMBER = re.compile(r'"(\d+)"')

_IMPORT = re.compile(r'^import (?:(\{[\w$\s,]+\}) from )?"(\d+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"(?<![\w$.])(?:import|export)(?![\w$:]).*")
_OTHER_OUTER_FORM = re.compile(r"export const [^;]*,|^(?:(?!\basync\b).)*\bawait\b", re.MULTILINE)
_STYLE_IMPORT = re.compile(
    r'/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|(?P<rule>@import(?: "(?P<name>[\w.-]+)";|.*))'
)


def bundle_script(entry: str, read: Reader) -> str:
    # Shared between a page's bundles, so that each module runs once.
    registry = "const $modules = (globalThis.solitaireModules ??= {});\n"
    return registry + "".join(
        _as_statement(name, read(name))[0] for name in modules_of(entry, read)
    )


def modules_of(entry: str, read: Reader) -> list[str]:
    """Each after those that it imports."""
    imports: dict[str, list[str]] = {}
    names = [entry]
    for name in names:
        _, imports[name] = _as_statement(name, read(name))
        names += [each for each in dict.fromkeys(imports[name]) if each not in names]
    return list(TopologicalSorter(imports).static_order())


def bundle_styles(entry: str, read: Reader) -> str:
    def take_in(found: re.Match[str]) -> str:
        if found["name"]:
            return bundle_styles(_beside(entry, found["name"]), read)
        if found["rule"]:
            raise _refusal(entry, found["rule"])
        return "" if found[0].startswith("/*") else found[0]

    return _STYLE_IMPORT.sub(take_in, read(entry))


@cache
def _as_statement(name: str, source: str) -> tuple[str, list[str]]:
    """A module as a statement that runs it once, and the modules that it imports."""
    code, outline, texts = _set_texts_aside(name, source)
    imported = []

    def with_texts(part: str) -> str:
        return _TEXT_NUMBER.sub(lambda number: texts[int(number[1])], part)

    def bind(statement: re.Match[str]) -> str:
        relative = texts[int(statement[2])][1:-1]
        if not relative.startswith("."):
            return statement[0]
        imported.append(_beside(name, relative))
        wanted = re.sub(r"\s+as\s+", ": ", statement[1] or "{}")
        return f"const {wanted} = $modules['{imported[-1]}'];"

    exports = ", ".join(exported for _, exported in _EXPORT.findall(code))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(bind, code))
    if other := _OTHER_FORM.search(body) or _OTHER_OUTER_FORM.search(outline):
        raise _refusal(name, with_texts(other[0]))
    body = re.sub(r"\n\s+", "\n", body)  # With the styles' comments, 5 KB of the table page.
    run = f"(() => {{\n{with_texts(body)}\nreturn {{{exports}}};\n}})()"
    return f'$modules["{name}"] ??= {run};\n', imported


def _set_texts_aside(name: str, source: str) -> tuple[str, str, list[str]]:
    """The code, its outline (what is outside all brackets), and its texts.

    Comments are dropped. Each string, regular expression and stretch of a template becomes its
    number among the texts, as `"0"`, so that nothing inside one is taken for code.
    """
    code: list[str] = []
    outline: list[str] = []
    texts: list[str] = []
    brackets: list[str] = []
    position, previous = 0, ";"
    while position < len(source):
        first, pattern = source[position], _TOKEN
        if first == "`" or (first == "}" and brackets[-1:] == ["${"]):
            pattern = _TEMPLATE_TEXT
        elif first == "/" and _VALUE_FOLLOWS.search(previous):  # Otherwise it divides.
            pattern = _PATTERN
        found = pattern.match(source, position) or _TOKEN.match(source, position)
        assert found
        token, position = found[0], found.end()
        if found.lastgroup == "comment":
            code.append("\n" if "\n" in token else " ")
            continue
        previous = token.rstrip() or previous
        if token in ('"', "'", "`") or (first in ")]}" and not brackets):
            raise _refusal(name, source[found.start() :].partition("\n")[0])
        if first in ")]}":
            brackets.pop()
        if found.lastgroup == "text":
            texts.append(token)
        code.append(f'"{len(texts) - 1}"' if found.lastgroup == "text" else token)
        if not brackets:
            outline.append(code[-1])
        if token in ("(", "[", "{") or token.endswith("${"):
            brackets.append(token[-2:])
    return "".join(code), "".join(outline), texts


def _refusal(name: str, reason: str) -> ValueError:
    return ValueError(f"{name} cannot be bundled, because of: {reason}")


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
