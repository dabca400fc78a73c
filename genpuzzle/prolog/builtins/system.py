"""Files and the system"""

import time
from collections.abc import Callable
from typing import Any

from genpuzzle.prolog.arguments import atom, integer, one_or_many
from genpuzzle.prolog.builtins.atoms import string_of
from genpuzzle.prolog.errors import PrologSyntaxError, Thrown, domain_error, error, permission_error
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.registry import Interpreter, control, function, test
from genpuzzle.prolog.sources import single_term
from genpuzzle.prolog.terms import Var, copy, deref, is_a, make_list
from genpuzzle.prolog.values import from_python
from genpuzzle.prolog.writer import Writer

LEARNING = (
    "learn/0,1 learn_p/0,1 learn_h/0,1 learn_b/0,1 viterbi/1,2 viterbif/1,3 viterbig/1,2,3 n_viterbi/2,3"
)
EXPLANATION = "probf/1,2 hindsight/1,2,3 chindsight/1,2,3 learn_statistics/2 log_prob/1,2"


def _require_trust(m: Interpreter, action: str, culprit: Any, deed: str) -> None:
    m.effects += 1
    if not m.trust:
        hint = 'only "genpuzzle run --trust" allows that; read the file before you trust it'
        raise permission_error(action, "source_sink", culprit, f"rules may not {deed}", hint)


@test("consult/1 ensure_loaded/1 use_module/1,2")
def consult(m: Interpreter, names: Any, *_: Any) -> bool:
    """Loads files as plain Prolog, as `[Name]` does. `library(Name)` is ignored: all is built in."""
    m.effects += 1
    for name in one_or_many(names):
        if not is_a(name, "library", 1):
            try:
                m.loader.consult(name)
            except PrologSyntaxError as mistake:
                raise Thrown(from_python(mistake.term), mistake.problem) from None
    return True


@control("initialization/1")
def initialization(m: Interpreter, goal: Any, k: Frame) -> Next:
    """As a directive: calls the goal after the file's other directives."""
    return m.call(goal, k)


def _teller(mode: str) -> Callable[..., bool]:
    def tell(m: Interpreter, name: Any) -> bool:
        """Prints to a file from now on, replacing it or adding to it. Needs `--trust`."""
        name = string_of(name)
        if name not in ("user", "user_output", "user_error"):
            _require_trust(m, "open", name, f"write the file {name}")
        m.streams.tell("user" if name == "user_output" else name, mode)
        return True

    return tell


test("tell/1")(_teller("w"))
test("append/1")(_teller("a"))


@function("telling/1")
def telling(m: Interpreter) -> str:
    """The file being printed to, or `user`."""
    return m.streams.current


@test("told/0")
def told(m: Interpreter) -> bool:
    """Closes that file, and prints to the screen again."""
    m.streams.close(m.streams.current)
    return True


@test("system/1,2 shell/1,2")
def system(m: Interpreter, command: Any, status: Any = 0) -> bool:
    """Runs a shell command, and unifies its exit status with the second argument or 0. Needs `--trust`."""
    _require_trust(m, "execute", command, "run commands")
    import subprocess

    m.streams.flush()
    return m.unify(subprocess.run(string_of(command).replace("\0", ""), shell=True).returncode, status)


@test("op/3", reserved=True)
def op(m: Interpreter, priority: Any, kind: Any, names: Any) -> bool:
    """`op(Priority, Kind, Names)`: declares operators. Priority 0 removes them."""
    for name in one_or_many(names):
        m.operators.declare(integer(priority), atom(kind), atom(name))
    return True


@control("current_op/3", reserved=True)
def current_op(m: Interpreter, priority: Any, kind: Any, name: Any, k: Frame) -> Next:
    """Each operator."""
    return m.choose(("", priority, kind, name), [("", *entry) for entry in m.operators.all()], k)


@test("term_to_atom/2")
def term_to_atom(m: Interpreter, term: Any, text: Any) -> bool:
    """A term and its text. Either may be unbound."""
    if type(deref(text)) is Var:
        return m.unify(Writer(m.operators, quoted=True).text(term), text)
    try:
        return m.unify(copy(single_term(atom(text), "atom", m.operators, use_cache=False)), term)
    except PrologSyntaxError as mistake:
        raise Thrown(from_python(mistake.term), mistake.problem) from None


@function("statistics/2")
def statistics(m: Interpreter, name: Any) -> Any:
    """`draws` and `backtracks` so far, `cputime` in seconds, or `runtime` as `[Milliseconds, 0]`."""
    m.effects += 1
    match atom(name):
        case "draws":
            return m.generator.draws
        case "backtracks":
            return m.generator.backtracks
        case "cputime":
            return time.process_time()
        case "runtime":
            return make_list([int(time.process_time() * 1000), 0])
    raise domain_error("statistic", name, hint="use draws, backtracks, cputime or runtime")


@test("set_prism_flag/2 table/1 p_table/1 p_not_table/1 discontiguous/1 multifile/1")
def ignored(m: Interpreter, *_: Any) -> bool:
    """Accepted and ignored."""
    return True


@test(f"{LEARNING} {EXPLANATION}")
def unsupported(m: Interpreter, *_: Any) -> bool:
    """An error: learning and explanation search are not supported."""
    problem = "learning and explanation search are not supported"
    raise error(("not_supported", "learning"), problem, "this engine only samples; use PRISM itself to learn")
