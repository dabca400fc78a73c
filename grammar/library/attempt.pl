% How a game's rules talk to genpuzzle.
%
% A game defines puzzle(-Sheet, -Answer). Both are lists of name = Value,
% as in puzzle.json, with bases and letters wrapped in text(...).
% genpuzzle calls it until a puzzle is proven fair.
%
% setting(+Name, -Value) gives what the user asked for.

%!  attempt(-Outcome) is semidet.
%
%   One try at a puzzle: puzzle(Sheet, Answer), unmet(Fault, Remedy) or
%   refused(Problem, Remedy).

attempt(Outcome) :-
    catch(attempt_(Outcome), give_up(Outcome), true).

attempt_(puzzle(Sheet, Answer)) :-
    puzzle(Sheet, Answer).

%!  require(+Goal, +Fault, +Remedy) is det.
%
%   Runs Goal once, or gives this attempt up. If that keeps happening,
%   the user is shown Fault and Remedy.

require(Goal, _, _) :-
    call(Goal),
    !.
require(_, Fault, Remedy) :-
    throw(give_up(unmet(Fault, Remedy))).

%!  refuse(+Problem, +Remedy) is det.
%
%   Ends the run, because no attempt could succeed.

refuse(Problem, Remedy) :-
    throw(give_up(refused(Problem, Remedy))).
