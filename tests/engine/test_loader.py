import os
import re

import pytest
import yaml

from scripts_engine import PackError, yaml_parser
from scripts_engine.loading import load_pack, load_topics, parse_pack
from scripts_engine.play import start
from scripts_engine.source import parse_yaml
from tests.engine.games import BASE, Game, fault, go, load

STORY = (
    BASE
    + "passages:\n  p:\n    label: Café\n    title: One\n    text: >-\n      Two\n      lines\n"
)


@pytest.fixture(params=[yaml_parser.LOADER, yaml_parser.PythonLoader], ids=["libyaml", "Python"])
def either_parser(request, monkeypatch):
    monkeypatch.setattr(yaml_parser, "LOADER", request.param)


def test_a_question_mark_is_text_inside_brackets_too(either_parser):
    parsed = parse_yaml("a: {label: Which one?, hint: Is it ? or not}\nb: [Why?]", "pack.yaml")
    assert parsed == {"a": {"label": "Which one?", "hint": "Is it ? or not"}, "b": ["Why?"]}


def test_a_tab_between_words_is_a_space(either_parser):
    text = "a:\t1\t# one\nb: [x,\ty z]\t\nc:\t>-\t\n  Two\n  lines\n\ufeffd: joined"
    expected = {"a": 1, "b": ["x", "y z"], "c": "Two lines", "d": "joined"}
    assert parse_yaml(text, "pack.yaml") == expected


EVERY_FORM = """# A comment
about:
  title: The Ford # and another
  row: {a: 1, b: [x y, 'q r', "z"], c: Why?}
  text: >-
    one two
    three

  list:
    - a b
      c d
    - k: v
      j: |
        x
  long: [a,
    b c
    d]
"""


@pytest.mark.parametrize("stray", [*"\t?:,-#[]{}'|> \n\xa0", " \t", "\t ", "\n\ufeff"], ids=repr)
def test_both_parsers_read_a_stray_character_alike_wherever_it_is(stray, monkeypatch):
    def reading(text, loader):
        monkeypatch.setattr(yaml_parser, "LOADER", loader)
        try:
            return parse_yaml(text, "pack.yaml")
        except PackError:
            return "refused"

    for at in range(len(EVERY_FORM)):
        text = EVERY_FORM[:at] + stray + EVERY_FORM[at:]
        assert reading(text, yaml_parser.PythonLoader) == reading(text, yaml.CSafeLoader), text


def table(rows, roll="= roll"):
    return go(f"[{{table: {roll}, rows: {rows}}}]", "{roll: {die: 6}}")


@pytest.mark.parametrize(
    ("text", "line", "problem", "remedy"),
    [
        # YAML
        ("tracks:\n\tgold: {}", 2, "Bad YAML", "plain spaces"),
        ("tracks:\n  a: {}\n  a: {}", 3, "`a` is given twice", "Rename"),
        ("data:\n  a: &x 1\n  b: *x", 3, "aliases and tags", "Quote"),
        ("data:\n  a: !!python/object/apply:os.getcwd []", 2, "aliases and tags", "Quote"),
        ("data: {}\n---\ndata: {}", 3, "second document", "Remove `---`"),
        ("# é\n\ndata: \x1a", 3, "control character", "Remove"),
        ('data:\n  a: "\\0"', 2, "control character", "Remove"),
        ("data:\n  a: 'one\n  b: two\n\n\n  c: 3\n", 2, "a quote opens here", "Close it"),
        ("data:\n  a: 'one\n  b: 2\n  c: 3\n  d: 'x'", 2, "a quote opens here", "Close it"),
        ("data:\n  a: [1, 2\n\n\n  b: {c: 3}\n", 2, "a bracket opens here", "Close it"),
        ("data:\n  a: {b: [1]\n\n\n", 2, "a bracket opens here", "Close it"),
        ("data:\n  a: [\n    [1],\n    [2] [3]]", 4, "Bad YAML", "brackets and commas"),
        ("data:\n  a: 1\n   b: 2", 3, "indent", "Line it up"),
        ("data:\n  a:\n    b: 1\n   c: 2", 4, "indent", "Line it up"),
        ("data:\n  a:\n    - 1\n    b: 2", 4, "indent", "Line it up"),
        ("data:\n  a: 1\n  b 2\n\n\n  c: 3", 3, "no key", "key: value"),
        ("data:\n  a: Note: this", 2, "Bad YAML", "Quote the whole"),
        ("data:\n  a: {b} and c", 2, "Bad YAML", "Quote the whole"),
        ("data:\n  a: **Bold**", 2, "Bad YAML", "Quote the whole"),
        ("#\ninclude: [dragons]", 2, "no shared file `dragons`", "correct the name"),
        ("- a list", 1, "no sections", "Write"),
        ("stops:\n  camp: {}", 2, "also declared at base.yaml:5", "Rename"),
        ("stops: []", 1, "another shape at base.yaml:5", "both a list"),
        # Declarations
        ("\n#\ntrakcs: {}", 2, "`trakcs` is not a key", "Did you mean `tracks`?"),
        ("tracks:\n  a:\n    maxx: 1", 3, "`maxx` is not a key", "spelling"),
        ("tracks:\n  a:\n    style: dial", 3, "'counter', 'slots'", "docs/packs.md"),
        ("tracks:\n  a:\n    max: 2 + 2", 3, "not a whole number", "`= `"),
        ("tracks:\n  a:\n    start: 99999999999", 3, "less than", "docs/packs.md"),
        ("stickers:\n  A1: {}", 2, "`label` is missing", "Add it"),
        ("tracks:\n  a b: {}", 2, "`a b` is not an id", "letters"),
        ("stops:\n  17: {}", 2, "a number, not an id", "Quote it: '17'"),
        (go("[read: 17]"), 6, "a number, not an id", "Quote it: '17'"),
        ("names:\n  1: One", 2, "key `1` is not text", "Quote it"),
        ("values:\n  a: {number: [0, 1], start: [0]}", 2, "a list for a some_of", "docs"),
        ("values:\n  a: {label: A}", 2, "needs one of", "docs/packs.md"),
        ("boards:\n  a:\n    grid: [A-1, B-2, Z-99]", 3, "two corners", "docs/packs.md"),
        ("boards:\n  a: {grid: [A-1, B-2], start: {any: [C-3]}}", 2, "not a square", "docs"),
        (go("[ad: gold]"), 6, "not an effect", "set, add, pay"),
        (go("[]", "{x: {dice: 6}}"), 5, "not an argument", "one_of"),
        (go("[]", "{x: {one_of: seats}}"), 5, "not a list", "`= `"),
        (go("[say: {at}]"), 6, "not text", "Quote"),
        (go("[{if: 1 +, say: a}]"), 6, "not an expression", "brackets"),
        # Names that lead nowhere
        (go("[goto: Camp]"), 6, "no stop or script `Camp`", "Did you mean `camp`?"),
        (go("[read: p]"), 6, "no passage `p`", "Declare it"),
        (go("[call: s]"), 6, "no script `s`", "Declare it"),
        (go("[add: t]"), 6, "no track `t`", "Declare it"),
        (go("[{say: a, ruling: r}]"), 6, "no ruling `r`", "Declare it"),
        (go("[say: '{saets}']"), 6, "no name `saets`", "Did you mean `seats`?"),
        (go("[say: '{lenn(seats)}']"), 6, "no function `lenn`", "Did you mean `len`?"),
        ("derived:\n  a: active('Z9')", 2, "no sticker `Z9`", "Declare it"),
        ("derived:\n  a: kinds('map')", 2, "no board `map`", "Declare it"),
        (go("[say: '{to-act}']"), 6, "`to-act` is read as a subtraction", "Write `to_act`"),
        (go("[goto: cmp]"), 6, "no stop or script", "`camp`? It is declared at base.yaml:5."),
        ("stops:\n  a: {at: two}", 2, "no part `two`", "Declare it"),
        ("notes:\n  a: {at: inn}", 2, "no stop or group `inn`", "Declare it"),
        ("values: {a: {is: 1}}\n" + go("[{set: a, to: 2}]"), 7, "no track or value", "Declare"),
        ("derived:\n  f(n): n\n  a: f()", 3, "`f` is given 0 arguments, but takes 1", "Give n"),
        ("scripts:\n  f(n): []\n  a: [call: f]", 3, "not the parameters", "Give `with`: n"),
        # Names that are taken
        ("tracks: {a: {}}\nderived:\n  a: 1", 3, "`a` is taken", "another"),
        ("scripts:\n  a: []\n  a(n): []", 3, "`a` is taken", "another"),
        ("scripts:\n  camp: []", 2, "`camp` is taken", "another"),
        ("tracks:\n  none: {}", 2, "`none` is taken", "another"),
        ("tracks:\n  a_b: {}", 2, "underscore", "Write `a-b`"),
        ("moves:\n- {name: undo, at: all, label: U}", 2, "`undo` is taken", "another"),
        (go("[]", "{revision: {die: 6}}"), 5, "use the name `revision`", "another"),
        # Circles
        ("derived:\n  a: b\n  b: a", 2, "cycle: a → b → a", "does not use the others"),
        (
            "values:\n  a: {is: f(1)}\nderived:\n  f(n): a",
            4,
            "cycle: f → a → f",
            "does not use the others",
        ),
        ("scripts:\n  a: [call: a]", 2, "cycle: a → a", "goto"),
        ("passages:\n  p: {label: P, title: T, do: [read: p]}", 2, "read p → read p", "goto"),
        # Die tables
        (table("{1-2: [], 4-6: []}"), 6, "a gap before 4", "one row"),
        (table("{1-3: [], 3-6: []}"), 6, "an overlap at 3", "one row"),
        (table("{1-5: []}"), 6, "a gap", "Cover 1 to 6"),
        (table("{6-1: []}"), 6, "range of them", "docs/packs.md"),
        # The set-up page
        ("setup:\n  args:\n    x: {number: [1, = 1 // 0]}", 3, "by zero", "Check"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_has_its_file_line_and_remedy(either_parser, text, line, problem, remedy):
    found = fault(load, text)
    assert found.where == ("game.yaml", line)
    assert problem in found.problem
    assert remedy in found.remedy


def test_every_fault_is_reported_at_once():
    with pytest.raises(PackError) as raised:
        load(go("[add: gold]"), "notes:\n  a: {at: inn}")
    assert re.findall(r"(?m)^\S+:\d+", str(raised.value)) == ["game.yaml:6", "game1.yaml:2"]


def test_a_script_may_read_the_passage_of_its_own_name():
    story = "scripts: {p: [read: p]}\npassages: {p: {label: P, title: Read}}"
    assert Game(story, go("[call: p]")).play().said == ["Read"]


def test_a_table_for_a_changed_roll_need_not_start_at_one():
    assert Game(table("{3-8: [say: Hit]}", "= roll + 2")).play().said == ["Hit"]


def test_a_game_must_come_to_a_stop_in_a_part():
    pack = parse_pack({"pack.yaml": BASE.replace("{at: one}", "{}")})
    assert "does not come to a stop" in fault(start, pack, {}).problem


def test_only_whole_numbers_flags_and_null_are_special(either_parser):
    read = parse_yaml("a: [103.10, no, none, 007, 1e3, '1', -1, true, False, null]", "a.yaml")
    assert read == {"a": ["103.10", "no", "none", "007", "1e3", "1", -1, True, False, None]}


def test_an_empty_file_or_section_adds_nothing():
    assert load("# To do", "", "tracks:\nstops:").stops.keys() == {"camp"}


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_pack_saved_by_a_windows_editor_loads_the_same(tmp_path, line_end):
    (tmp_path / "PACK.YML").write_text(STORY + go("[read: p]"), "utf-8-sig", newline=line_end)
    for litter in ("Thumbs.db", "._PACK.YML", "pack.yaml.bak", "pack.yaml.html"):
        (tmp_path / litter).write_bytes(b"\xff\0")
    game = Game()
    game.pack = load_pack(tmp_path)
    [reading] = game.play().last.readings
    assert (reading.label, reading.text) == ("Café", "Two lines")


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 8), ("utf-16", 1)])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding, line):
    (tmp_path / "pack.yaml").write_text(STORY, encoding)
    found = fault(load_pack, tmp_path)
    assert (found.where.line, found.remedy) == (line, "Save it as UTF-8.")


@pytest.mark.parametrize(
    ("text", "problem"), [("# Soon\n", "This file is empty."), ("data: {}", "`about` is missing.")]
)
def test_what_the_whole_pack_lacks_is_blamed_on_its_first_file(text, problem):
    files = {"a.yaml": BASE.replace("about: {title: Tiny}", ""), "pack.yaml": text}
    found = fault(parse_pack, files)
    assert (found.where, found.problem) == (("pack.yaml", 1), problem)


def move(name):
    return f"moves: [{{name: {name}, at: all, label: M}}]"


def test_texts_from_no_folder_are_read_in_order_and_as_they_were_saved(either_parser):
    files = {"z.yaml": move("last"), "a.yaml": "\ufeff" + BASE.replace("\n", "\r\n") + move("one")}
    assert [each.name for each in parse_pack(files).moves] == ["one", "last"]
    assert "this has 0" in fault(parse_pack, {}).problem
    assert "1,000,000 characters" in fault(parse_pack, {"a.yaml": "#" * 1_000_001}).problem


SHARED = {"shared/b.yaml": move("shared"), "shared/other.yaml": move("other")}


@pytest.mark.parametrize(
    ("own", "moves"), [({}, ["shared", "last"]), ({"b.yaml": move("own")}, ["own", "last"])]
)
def test_a_shared_file_is_read_in_its_place_unless_the_pack_has_its_own(own, moves):
    files = {"a.yaml": BASE + "include: [b]", "c.yaml": move("last"), **own}
    assert [each.name for each in parse_pack(files, SHARED).moves] == moves


def test_an_include_is_a_name_and_never_a_path(tmp_path):
    (tmp_path / "outside.yaml").write_text(move("outside"))
    (folder := tmp_path / "pack").mkdir()
    (folder / "pack.yaml").write_text(BASE + "include: [../outside]")
    assert "no shared file `../outside`" in fault(load_pack, folder, SHARED).problem


def test_a_folder_with_no_files_is_no_pack(tmp_path):
    assert "this has 0" in fault(load_pack, tmp_path).problem


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.symlink_to("../outside.yaml"),
        lambda path: path.symlink_to(path.name),
        lambda path: path.mkdir(),
        lambda path: os.mkfifo(path),
    ],
    ids=["link out", "link to itself", "folder", "pipe"],
)
def test_nothing_is_read_but_the_folders_own_files(tmp_path, make):
    (tmp_path / "outside.yaml").write_text(BASE)
    (folder := tmp_path / "pack").mkdir()
    make(folder / "pack.yaml")
    assert fault(load_pack, folder).problem == "This is not a file in the pack."


def test_a_topic_is_given_once(tmp_path):
    for name in ("a.yaml", "b.yaml"):
        (tmp_path / name).write_text("book: B\ntopics:\n  t: {title: T, summary: S, rules: {}}")
    assert fault(load_topics, tmp_path).where == (str(tmp_path / "b.yaml"), 3)
