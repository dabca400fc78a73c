import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genpuzzle.prolog import Engine, PrologSyntaxError, Term
from genpuzzle.prolog.operators import Operators
from genpuzzle.prolog.sources import sentences

READINGS = {
    "a- - -1": "-(a,-(-1))",
    "- 1": "-(1)",
    "-(1)": "-(1)",
    "2-1": "-(2,1)",
    "a=(b,c)": "=(a,','(b,c))",
    "1-(2)*3": "-(1,*(2,3))",
    "\\+a=b": "\\+(=(a,b))",
    "a = \\+b": "=(a,\\+(b))",
    "[-, table - 1, dynamic]": "[-,-(table,1),dynamic]",
    "(a|b)": ";(a,b)",
    "1..9": "..(1,9)",
    "0-20@5": "@(-(0,20),5)",
    "[0'a, 0' , 0''', 0'\\n, 0'%]": "[97,32,39,10,37]",
    "'it''s\\x41\\\\101\\'": "'it\\'sAA'",
    '"a""b"': "[97,34,98]",
    "/* a */ f( % b\n x)": "f(x)",
    "'.'(a, [])": "[a]",
    "gène": "gène",
}


@pytest.mark.parametrize(("text", "canonical"), READINGS.items())
def test_readings(run, text, canonical):
    assert run("t(T), write_canonical(T)", f"t(({text})).") == canonical


MISTAKES = {
    "p :-\n    msw(start, At) place(At).": ('2:20: syntax error: expected an operator, "," or "."', 19),
    "p :- q(a.": ('1:9: syntax error: expected ")"', 8),
    "p :- q": ('1:7: syntax error: expected "."', 6),
    "p :- q,\n\t.": ('1:7: syntax error: expected a term after this ","', 6),
    "p('a).": ("1:3: syntax error: this quote is not closed", 2),
    "p :- q (a).": ("1:8: syntax error: expected an operator", 7),
    "p :- a = b = c.": ("1:12: syntax error: operator priority clash", 11),
    "p(“a”).": ("1:3: syntax error: unexpected character '“'; use straight quotes", 2),
    "p. /* q.": ("1:4: syntax error: this comment is not closed", 3),
    "p('\\d').": ("1:3: syntax error: unknown escape", 2),
    "p(" * 2000 + "a" + ")" * 2000 + ".": ("1:1: syntax error: brackets are nested too deeply", 0),
}


@pytest.mark.parametrize(("text", "expected"), MISTAKES.items(), ids=range(len(MISTAKES)))
def test_mistakes_are_pointed_at(text, expected):
    with pytest.raises(PrologSyntaxError) as caught:
        Engine().load(text)
    message, _, caret = str(caught.value).split("\n")
    assert message.startswith(f"<text>:{expected[0]}")
    assert caret == " " * (4 + expected[1]) + "^"


PIECES = [
    *"()[]{},|.'\"\\-+ \n%aX_01!;",
    ":-",
    "f(",
    "-(",
    "0'",
    "/*",
    "*/",
    "\\+",
    " is ",
    "table ",
    "1e999",
    ". ",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join))
def test_any_text_gives_terms_or_a_syntax_error(text):
    try:
        found = list(sentences(text + " .", "fuzz", Operators(), use_cache=False))
    except PrologSyntaxError as mistake:
        assert str(mistake).startswith("fuzz:")
    else:
        assert all(type(term) in (str, int, float, bytes, tuple, list) for term, *_ in found)


NAMES = st.sampled_from(
    [*"-+=,;|!.a\\'", "", ":-", "\\+", "mod", "dynamic", "^", "{}", "A b", "é", "\n", "/*"]
)
TERMS = st.recursive(
    NAMES | st.integers(-3, 3) | st.sampled_from([1.5, -0.25]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.builds(Term, NAMES, st.lists(inner, min_size=1, max_size=2).map(tuple))
    ),
    max_leaves=6,
)


@settings(max_examples=600)
@given(TERMS)
def test_what_is_written_reads_back(term):
    found = Engine().first("term_to_atom(T, Text), term_to_atom(Back, Text), Same = T", T=term)
    assert found["Back"] == found["Same"], found["Text"]
