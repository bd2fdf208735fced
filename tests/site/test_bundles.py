import subprocess

import pytest

from solitaire_site.bundles import bundle_script, bundle_styles
from tests.support.programs import need_program

MODULES = {
    "js/count.js": "/** Starts empty. */\nexport const seen = [];\nconsole.log('count');",
    "js/ui/add.js": 'import { seen } from "../count.js";\n'
    "export function add(each) { return seen.push(each); }",
    "js/pages/a.js": 'import {\n  add as note,\n} from "../ui/add.js";\nconsole.log(note("a"));',
    "js/pages/b.js": 'import "../ui/add.js";\nimport { seen } from "../count.js";\n'
    "console.log(seen.join());",
}


def test_two_bundles_of_a_page_run_a_shared_module_once_and_first(tmp_path):
    for page in "ab":
        (tmp_path / f"{page}.mjs").write_text(bundle_script(f"js/pages/{page}.js", MODULES.get))
    node = [need_program("node", "nodejs"), "--import", tmp_path / "a.mjs", tmp_path / "b.mjs"]
    assert subprocess.check_output(node, text=True).split() == ["count", "1", "a"]


@pytest.mark.parametrize(
    "source",
    [
        "export default 1;",
        "const rules = await load();",
        "export let changing = 1;",
        'import * as all from "./b.js";',
        'const later = import("./b.js");',
        'const later = `${import("./b.js")}`;',
        'import { b } from "https://example.org/b.js";',
        "export const a = 1, b = 2;",
        "export const a = { one: [1, 2] },\n  b = 2;",
        "const a = 1; export const b = 2;",
        "export const rules =\n  await load();",
    ],
)
def test_a_form_that_would_change_its_meaning_is_refused(source):
    with pytest.raises(ValueError, match=r"a\.js cannot be bundled"):
        bundle_script("a.js", {"a.js": source}.get)


SOURCES = [
    'export const a = ["/api/**", "kept", "/a/*/b"];',
    "// Not a comment's start: /**\nexport const a = 1; /* but its end */",
    "export const a = `\nexport const b = 1;\nimport './c.js';\n/** kept */ // too`;",
    'export const a = `${[1, 2].map((n) => `"${n}" }`).join("`")} \\${ "0"`;',
    'export const a = [/["/*]\\/\'/.source, 8 / 2 / 2, (8) / 2, "*/"];',
    'function b() {\n  return /"/.source;\n}\nexport const a = b();',
    "export const a = 'Do not import(this), or import.that';",
    "export const a$ = async () => await 1;\nexport const a = { import: 1 }.import;",
]


@pytest.mark.parametrize("source", SOURCES)
def test_a_module_exports_the_same_values_when_bundled(tmp_path, source):
    (tmp_path / "plain.mjs").write_text(source)
    (tmp_path / "bundled.mjs").write_text(bundle_script("a.js", {"a.js": source}.get))
    script = """import * as plain from "./plain.mjs"; import "./bundled.mjs";
    import { deepStrictEqual } from "node:assert";
    const bundled = solitaireModules["a.js"];
    deepStrictEqual(Object.keys(bundled).sort(), Object.keys(plain));
    deepStrictEqual(bundled.a, plain.a);"""
    node = [need_program("node", "nodejs"), "--input-type=module", "--eval", script]
    subprocess.run(node, cwd=tmp_path, check=True)


@pytest.mark.parametrize("rule", ['@import "b.css" print;', "@import url(b.css);"])
def test_a_stylesheets_other_imports_are_refused(rule):
    with pytest.raises(ValueError, match=r"a\.css cannot be bundled"):
        bundle_styles("a.css", {"a.css": rule}.get)


def test_an_import_in_a_stylesheets_comment_is_not_followed():
    sheet = '/*\n@import "b.css";\n*/'
    assert bundle_styles("a.css", {"a.css": sheet}.get) == ""


def test_a_stylesheet_takes_in_its_imports_in_order():
    sheets = {"css/a.css": '@import "b.css";\na {}', "css/b.css": '@import "c.css";\nb {}'}
    assert bundle_styles("css/a.css", {**sheets, "css/c.css": "c {}"}.get) == "c {}\nb {}\na {}"
