"""The machine: a trampoline over explicit continuations, choicepoints and a trail.

A *frame* is a tuple `(function, continuation, ...)`, and runs as `function(frame)`. A predicate is a
function of its arguments and a continuation `k`, the frame to run when it succeeds. Both return
the frame to run next, or None to fail. A *choicepoint* is a frame whose third item is the length
of the trail when it was made.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from sys import getrefcount, maxsize
from typing import Any

from genpuzzle.prolog.errors import Thrown, evaluation_error
from genpuzzle.prolog.limits import PACE, Budget, Exceeded, Limits, check_budget, paced, running
from genpuzzle.prolog.terms import Var, fresh

Frame = tuple[Any, ...]
Next = Frame | None
Handler = Callable[[BaseException], Next]
SHORT_TRAIL = 20_000


class Run:
    """The state of one query. An engine may have several open at once."""

    def __init__(self, budget: Budget, draw_limit: int) -> None:
        self.budget = budget
        self.draw_limit = draw_limit
        self.choices: list[Frame] = [(_stop, None, 0, False)]
        self.trail: list[Any] = []
        self.bound: Callable[[Var], bool | None] = self.trail.append
        """Told of each variable as it is bound. A true result refuses the binding."""
        self.tidy_at = SHORT_TRAIL
        self.constraints: Any = None
        self.mass: float | None = None  # the probability of the derivation so far, within prob/2


class Undo:
    """An entry on the trail that puts back an attribute. Backtracking sets `ref`, as on a variable."""

    __slots__ = ("attribute", "owner", "value")

    def __init__(self, owner: object, attribute: str) -> None:
        self.owner, self.attribute, self.value = owner, attribute, getattr(owner, attribute)

    def _restore(self, _: None) -> None:
        setattr(self.owner, self.attribute, self.value)

    ref = property(fset=_restore)


class _Stop(Exception):
    pass


def _stop(frame: Frame) -> Next:
    raise _Stop(frame[3])


SOLVED: Frame = (_stop, None, 0, True)


def resume(frame: Frame) -> Next:
    """`(resume, k, predicate, arguments)` calls a predicate from the foot of Python's stack.

    The arguments end with `k` again.
    """
    return frame[2](*frame[3])  # type: ignore[no-any-return]


def fail(_: Frame) -> Next:
    return None


def _guard(_: Frame) -> Next:
    """Marks the choicepoint of a handler. Backtracking passes through it."""
    return None


class Machine:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.pace = paced(self._housekeep)
        self.namespace: dict[str, Any] = {"pace": self.pace, "unify": self.unify}
        """The globals of compiled code."""
        self.idle = Run(Budget(limits), maxsize)
        self.activate(self.idle)

    def activate(self, run: Run) -> None:
        self.run = self.namespace["run"] = run
        self.choices = self.namespace["choices"] = run.choices
        self.trail = self.namespace["trail"] = run.trail
        self.bound = self.namespace["bound"] = run.bound

    def proceed(self, run: Run, frame: Next) -> bool:
        """Run to the next solution, if there is one. With no frame, backtrack first."""
        outer_run, outer_budget = self.run, running.budget
        try:
            self.activate(run)
            running.budget = run.budget
            return self._trampoline(frame)
        finally:
            self.activate(outer_run)
            running.budget = outer_budget

    def _trampoline(self, frame: Any) -> bool:
        choices, trail = self.choices, self.trail
        while True:
            try:
                for _ in self.pace:
                    if frame is None:
                        frame = choices.pop()
                        mark = frame[2]
                        while len(trail) > mark:
                            trail.pop().ref = None
                    frame = frame[0](frame)
            except _Stop as stop:
                return bool(stop.args[0])
            except (Thrown, Exceeded, ArithmeticError, MemoryError, RecursionError) as raised:
                frame = self._recover(in_prolog_terms(raised), frame or choices[-1])

    # Unification and backtracking

    def unify(self, left: Any, right: Any) -> bool:
        pending: Any = None
        while True:
            while type(left) is Var and left.ref is not None:
                left = left.ref
            while type(right) is Var and right.ref is not None:
                right = right.ref
            if left is right:
                pass
            elif type(right) is Var:
                right.ref = left
                if self.bound(right):
                    return False
            elif (kind := type(left)) is Var:
                left.ref = right
                if self.bound(left):
                    return False
            elif kind is not type(right):
                return False
            elif kind is list:
                next(PACE)
                pending = (left[1], right[1], pending)
                left, right = left[0], right[0]
                continue
            elif kind is tuple:
                if left[0] != right[0] or len(left) != len(right):
                    return False
                next(PACE)
                for position in range(len(left) - 1, 1, -1):
                    pending = (left[position], right[position], pending)
                left, right = left[1], right[1]
                continue
            elif left != right:
                return False
            if pending is None:
                return True
            left, right, pending = pending

    def undo(self, mark: int) -> None:
        trail = self.trail
        while len(trail) > mark:
            trail.pop().ref = None

    def attempt(self, left: Any, right: Any) -> bool:
        """Unify, or else leave no binding behind."""
        mark = len(self.trail)
        if self.unify(left, right):
            return True
        self.undo(mark)
        return False

    def unifiable(self, left: Any, right: Any) -> bool:
        mark = len(self.trail)
        result = self.unify(left, right)
        self.undo(mark)
        return result

    def assign(self, owner: object, attribute: str, value: Any) -> None:
        """Set an attribute until backtracking."""
        self.trail.append(Undo(owner, attribute))
        setattr(owner, attribute, value)

    def push(self, function: Callable[[Frame], Next], k: Frame, *saved: Any) -> None:
        self.choices.append((function, k, len(self.trail), *saved))

    def choose(self, term: Any, alternatives: Iterable[Any], k: Frame) -> Next:
        """Unify the term with each alternative in turn. The last leaves no choicepoint."""
        remaining = iter(alternatives)
        return self._next_alternative((None, k, len(self.trail), term, next(remaining, None), remaining))

    def _next_alternative(self, frame: Frame) -> Next:
        _, k, mark, term, alternative, remaining = frame
        while alternative is not None:
            following = next(remaining, None)
            if self.unify(alternative, term):
                if following is not None:
                    self.choices.append((self._next_alternative, k, mark, term, following, remaining))
                return k  # type: ignore[no-any-return]
            self.undo(mark)
            next(PACE)
            alternative = following
        return None

    # Exceptions

    def guarded(self, handler: Handler, k: Frame) -> Frame:
        """Offer errors to the handler until the returned continuation is reached.

        The handler sees the bindings undone, and returns the frame to go on with, or None to decline.
        """
        left = fresh()
        self.push(_guard, k, left, handler)
        return (self._leave_guard, k, len(self.choices), left)

    def _leave_guard(self, frame: Frame) -> Next:
        _, k, height, left = frame
        if len(self.choices) == height:
            self.choices.pop()
        else:
            self.unify(left, "left")  # backtracking into the goal unbinds this, and so guards it again
        return k  # type: ignore[no-any-return]

    def _recover(self, raised: BaseException, frame: Frame) -> Frame:
        choices = self.choices
        while choices:
            choice = choices.pop()
            if choice[0] is _guard and choice[3].ref is None:
                self.undo(choice[2])
                if recovery := choice[4](raised):
                    return recovery  # type: ignore[no-any-return]
        vars(raised).setdefault("frame", frame)  # for the message to name the rule
        raise raised

    # Memory

    def _housekeep(self) -> None:
        """Runs only where every mark on the trail is held by a choicepoint."""
        check_budget()
        run = self.run
        if len(run.choices) == 1:
            run.trail.clear()  # nothing is left to backtrack to
        elif len(run.trail) > run.tidy_at:
            _tidy(run.trail, run.choices)
            run.tidy_at = SHORT_TRAIL + 2 * (len(run.trail) + len(run.choices))


def in_prolog_terms(raised: BaseException) -> Thrown | Exceeded:
    if isinstance(raised, Thrown | Exceeded):
        return raised
    translated: Thrown | Exceeded
    if isinstance(raised, ArithmeticError):
        translated = evaluation_error(
            "zero_divisor" if type(raised) is ZeroDivisionError else "float_overflow"
        )
    else:
        translated = Exceeded("max_megabytes" if isinstance(raised, MemoryError) else "nesting")
    return translated.with_traceback(raised.__traceback__)


def _references(entries: deque[Any], count: int) -> Iterator[tuple[int, Any]]:
    for _ in range(count):
        entry = entries.popleft()
        yield getrefcount(entry), entry


_UNREACHABLE = next(_references(deque([fresh()]), 1))[0]


def _tidy(trail: list[Any], choices: list[Frame]) -> None:
    """Drop the variables that only the trail still refers to, or a long loop would fill memory.

    This spares every variable a time stamp, and every binding a test of it.
    """
    entries = deque(trail)
    ends = [choice[2] for choice in choices[1:]] + [len(trail)]
    trail.clear()
    start = 0
    for height, end in enumerate(ends):
        choice = choices[height]
        if choice[2] != len(trail):
            choices[height] = (*choice[:2], len(trail), *choice[3:])
        for references, entry in _references(entries, end - start):
            if references > _UNREACHABLE or type(entry) is not Var:
                trail.append(entry)
            del entry
        start = end
