% The part of the rule language that is written in itself.
%
% A program may define any of these predicates anew. So that the rest keep
% working when it does, they call only themselves, reserved builtins, and
% helpers whose names start with $.


%!  member(?Item, ?List) is nondet.
%
%   Item is an element of List.

member(Item, [First|Rest]) :-
    '$member'(Rest, First, Item).

% Looking one element ahead leaves no choicepoint at the last.
'$member'(_, Item, Item).
'$member'([Next|Rest], _, Item) :-
    '$member'(Rest, Next, Item).


%!  append(+Lists, ?Whole) is det.
%
%   Whole is all of Lists, joined.

append([], []).
append([List|Lists], Whole) :-
    append(List, Rest, Whole),
    append(Lists, Rest).


%!  last(?List, ?Last) is semidet.
%
%   Last is the last element of List.

last([First|Rest], Last) :-
    '$last'(Rest, First, Last).

'$last'([], Last, Last).
'$last'([Next|Rest], _, Last) :-
    '$last'(Rest, Next, Last).


%!  select(?Item, ?List, ?Rest) is nondet.
%
%   Rest is List without one occurrence of Item.

select(Item, List, Rest) :-
    '$select'(List, Item, Rest).

'$select'([Item|Rest], Item, Rest).
'$select'([Other|List], Item, [Other|Rest]) :-
    '$select'(List, Item, Rest).


%!  selectchk(?Item, +List, -Rest) is semidet.
%
%   Rest is List without the first element that unifies with Item.

selectchk(Item, List, Rest) :-
    '$select'(List, Item, Rest0),
    !,
    Rest = Rest0.


%!  select(?Old, ?Olds, ?New, ?News) is nondet.
%
%   News is Olds with one occurrence of Old replaced by New.

select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [Other|Olds], New, [Other|News]) :-
    select(Old, Olds, New, News).


%!  nth0(?Index, ?List, ?Item, ?Rest) is nondet.
%!  nth1(?Index, ?List, ?Item, ?Rest) is nondet.
%
%   Item is at Index in List, and Rest holds the other elements.

nth0(Index, List, Item, Rest) :-
    '$nth_rest'(0, Index, List, Item, Rest).

nth1(Index, List, Item, Rest) :-
    '$nth_rest'(1, Index, List, Item, Rest).

'$nth_rest'(Base, Index, List, Item, Rest) :-
    (   var(Index)
    ->  '$take_any'(List, Base, Index, Item, Rest)
    ;   Skip is Index - Base,
        '$take'(Skip, List, Item, Rest)
    ).

'$take'(0, [Item|Rest], Item, Rest).
'$take'(Skip0, [Other|List], Item, [Other|Rest]) :-
    Skip0 > 0,
    Skip is Skip0 - 1,
    '$take'(Skip, List, Item, Rest).

'$take_any'([Item|Rest], Index, Index, Item, Rest).
'$take_any'([Other|List], Here, Index, Item, [Other|Rest]) :-
    Next is Here + 1,
    '$take_any'(List, Next, Index, Item, Rest).


%!  permutation(?List, ?Permuted) is nondet.
%
%   Permuted holds the elements of List in some order.

permutation(List, Permuted) :-
    '$same_length'(List, Permuted),
    '$permutation'(Permuted, List).

'$permutation'([], []).
'$permutation'([Item|Permuted], List) :-
    '$select'(List, Item, Rest),
    '$permutation'(Permuted, Rest).


%!  same_length(?List1, ?List2) is nondet.
%
%   The lists are equally long.

same_length(List1, List2) :-
    '$same_length'(List1, List2).

'$same_length'([], []).
'$same_length'([_|List1], [_|List2]) :-
    '$same_length'(List1, List2).


%!  nextto(?Left, ?Right, ?List) is nondet.
%
%   Right directly follows Left in List.

nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|List]) :-
    nextto(Left, Right, List).


%!  delete(+List, @Item, -Rest) is det.
%
%   Rest holds the elements of List that do not unify with Item.

delete([], _, []).
delete([First|List], Item, Rest0) :-
    (   First \= Item
    ->  Rest0 = [First|Rest]
    ;   Rest0 = Rest
    ),
    delete(List, Item, Rest).


%!  subtract(+List, +Others, -Rest) is det.
%!  intersection(+List, +Others, -Shared) is det.
%!  union(+List, +Others, -Union) is det.
%
%   Lists as sets, keeping the order of List.

subtract(List, Others, Rest) :-
    '$divide'(List, Others, _, Rest).

intersection(List, Others, Shared) :-
    '$divide'(List, Others, Shared, _).

union(List, Others, Union) :-
    '$divide'(List, Others, _, Rest),
    append(Rest, Others, Union).

'$divide'([], _, [], []).
'$divide'([Item|List], Others, Shared0, Rest0) :-
    (   '$memberchk'(Item, Others)
    ->  Shared0 = [Item|Shared],
        Rest0 = Rest
    ;   Shared0 = Shared,
        Rest0 = [Item|Rest]
    ),
    '$divide'(List, Others, Shared, Rest).


%!  max_member(-Max, +List) is semidet.
%!  min_member(-Min, +List) is semidet.
%
%   The last or first element in the standard order.

max_member(Max, List) :-
    sort(List, [First|Rest]),
    '$last'(Rest, First, Max).

min_member(Min, List) :-
    sort(List, [Min|_]).


%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%!  pairs_keys(?Pairs, ?Keys) is det.
%!  pairs_values(?Pairs, ?Values) is det.
%
%   Pairs is a list of Key-Value.

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).


%!  maplist(:Closure, ?List1) is nondet.
%!  maplist(:Closure, ?List1, ?List2) is nondet.
%!  maplist(:Closure, ?List1, ?List2, ?List3) is nondet.
%!  maplist(:Closure, ?List1, ?List2, ?List3, ?List4) is nondet.
%
%   Calls Closure on the elements at each position of the lists.

maplist(Closure, As) :-
    '$map'(As, Closure).

maplist(Closure, As, Bs) :-
    (   '$is_goal'(As)
    ->  '$map_copies'(Bs, Closure-As)
    ;   '$map'(As, Bs, Closure)
    ).

maplist(Closure, As, Bs, Cs) :-
    '$map'(As, Bs, Cs, Closure).

maplist(Closure, As, Bs, Cs, Ds) :-
    (   '$is_goal'(Bs)
    ->  '$map_copies'(Cs, Ds, Closure-As-Bs)
    ;   '$map'(As, Bs, Cs, Ds, Closure)
    ).

'$map'([], _).
'$map'([A|As], Closure) :-
    call(Closure, A),
    '$map'(As, Closure).

'$map'([], [], _).
'$map'([A|As], [B|Bs], Closure) :-
    call(Closure, A, B),
    '$map'(As, Bs, Closure).

'$map'([], [], [], _).
'$map'([A|As], [B|Bs], [C|Cs], Closure) :-
    call(Closure, A, B, C),
    '$map'(As, Bs, Cs, Closure).

'$map'([], [], [], [], _).
'$map'([A|As], [B|Bs], [C|Cs], [D|Ds], Closure) :-
    call(Closure, A, B, C, D),
    '$map'(As, Bs, Cs, Ds, Closure).


%!  maplist(?X, ?Y, ?Z, :Body, ?Xs, ?Ys, ?Zs) is nondet.
%
%   PRISM's form, also for one or two lists: calls a fresh copy of Body for
%   each position. A goal where the closure form has a list selects this form.

maplist(X, Y, Z, Body, Xs, Ys, Zs) :-
    '$map_copies'(Xs, Ys, Zs, X-Y-Z-Body).

'$is_goal'(Term) :-
    callable(Term),
    Term \== [],
    Term \= [_|_].

'$map_copies'([], _).
'$map_copies'([X|Xs], Template) :-
    copy_term(Template, X-Body),
    call(Body),
    '$map_copies'(Xs, Template).

'$map_copies'([], [], _).
'$map_copies'([X|Xs], [Y|Ys], Template) :-
    copy_term(Template, X-Y-Body),
    call(Body),
    '$map_copies'(Xs, Ys, Template).

'$map_copies'([], [], [], _).
'$map_copies'([X|Xs], [Y|Ys], [Z|Zs], Template) :-
    copy_term(Template, X-Y-Z-Body),
    call(Body),
    '$map_copies'(Xs, Ys, Zs, Template).


%!  foldl(:Closure, ?List, +State0, -State) is nondet.
%!  foldl(:Closure, ?List1, ?List2, +State0, -State) is nondet.
%!  foldl(:Closure, ?List1, ?List2, ?List3, +State0, -State) is nondet.
%
%   Calls Closure on each element, the state before it and the state after it.

foldl(Closure, As, State0, State) :-
    '$fold'(As, Closure, State0, State).

foldl(Closure, As, Bs, State0, State) :-
    '$fold'(As, Bs, Closure, State0, State).

foldl(Closure, As, Bs, Cs, State0, State) :-
    '$fold'(As, Bs, Cs, Closure, State0, State).

'$fold'([], _, State, State).
'$fold'([A|As], Closure, State0, State) :-
    call(Closure, A, State0, State1),
    '$fold'(As, Closure, State1, State).

'$fold'([], [], _, State, State).
'$fold'([A|As], [B|Bs], Closure, State0, State) :-
    call(Closure, A, B, State0, State1),
    '$fold'(As, Bs, Closure, State1, State).

'$fold'([], [], [], _, State, State).
'$fold'([A|As], [B|Bs], [C|Cs], Closure, State0, State) :-
    call(Closure, A, B, C, State0, State1),
    '$fold'(As, Bs, Cs, Closure, State1, State).


%!  include(:Test, +List, -Passed) is det.
%!  exclude(:Test, +List, -Failed) is det.
%!  partition(:Test, +List, -Passed, -Failed) is det.
%
%   The elements for which Test succeeds, and those for which it fails.

include(Test, List, Passed) :-
    '$partition'(List, Test, Passed, _).

exclude(Test, List, Failed) :-
    '$partition'(List, Test, _, Failed).

partition(Test, List, Passed, Failed) :-
    '$partition'(List, Test, Passed, Failed).

'$partition'([], _, [], []).
'$partition'([Item|List], Test, Passed0, Failed0) :-
    (   call(Test, Item)
    ->  Passed0 = [Item|Passed],
        Failed0 = Failed
    ;   Passed0 = Passed,
        Failed0 = [Item|Failed]
    ),
    '$partition'(List, Test, Passed, Failed).


%!  predsort(:Compare, +List, -Sorted) is semidet.
%
%   Sorts by call(Compare, Order, A, B), dropping B where Order is =.

predsort(Compare, List, Sorted) :-
    length(List, Length),
    (   Length < 2
    ->  Sorted = List
    ;   Half is Length // 2,
        length(Front, Half),
        append(Front, Back, List),
        predsort(Compare, Front, SortedFront),
        predsort(Compare, Back, SortedBack),
        '$merge'(SortedFront, SortedBack, Compare, Sorted)
    ).

'$merge'([], Bs, _, Bs) :-
    !.
'$merge'(As, [], _, As) :-
    !.
'$merge'([A|As], [B|Bs], Compare, Merged) :-
    once(call(Compare, Order, A, B)),
    '$merge'(Order, A, As, B, Bs, Compare, Merged).

'$merge'(<, A, As, B, Bs, Compare, [A|Merged]) :-
    '$merge'(As, [B|Bs], Compare, Merged).
'$merge'(=, A, As, _, Bs, Compare, Merged) :-
    '$merge'([A|As], Bs, Compare, Merged).
'$merge'(>, A, As, B, Bs, Compare, [B|Merged]) :-
    '$merge'([A|As], Bs, Compare, Merged).


%!  plus(?A, ?B, ?Sum) is det.
%
%   Sum is A + B. Any one of them may be unbound.

plus(A, B, Sum) :-
    (   var(Sum)
    ->  Sum is A + B
    ;   var(B)
    ->  B is Sum - A
    ;   A is Sum - B
    ).


%!  get_values(?Switch, -Outcomes) is nondet.
%
%   Outcomes belong to a declaration that matches Switch.

get_values(Switch, Outcomes) :-
    '$values'(Switch, Declared),
    '$expand_values'(Declared, Outcomes).


%!  get_samples(+N, :Goal, -Samples) is semidet.
%
%   Samples are the first solutions of N fresh copies of Goal. Fails if any
%   copy fails.

get_samples(N, Goal, Samples) :-
    length(Copies, N),
    '$map_copies'(Copies, Goal-once(Goal)),
    Samples = Copies.


%!  get_samples_c(+N, :Goal, -Samples) is det.
%!  get_samples_c(+N, :Goal, :Condition, -Samples) is det.
%!  get_samples_c(+N, :Goal, :Condition, -Samples, -Counts) is det.
%
%   Makes N trials, and keeps those whose first solution passes Condition.
%   N may be [MaxTrials, MaxSuccesses], and Goal may be [Goal, Template].
%   Counts is [Successes, Failures]; if it is left out, they are printed.

get_samples_c(N, Goal, Samples) :-
    '$report_trials'(N, Goal, true, Samples).

get_samples_c(N, Goal, Condition, Samples) :-
    '$report_trials'(N, Goal, Condition, Samples).

get_samples_c(N, Goal, Condition, Samples, Counts) :-
    '$trials'(N, Goal, Condition, Samples, Counts).

'$report_trials'(N, Goal, Condition, Samples) :-
    '$trials'(N, Goal, Condition, Samples, Counts),
    format("sampling -- #success = ~d~nsampling -- #failure = ~d~n", Counts).

'$trials'(N, Sampled, Condition, Samples, Counts) :-
    '$two'(N, MaxTrials, MaxSuccesses),
    '$two'(Sampled, Goal, Template),
    Trial = trial(Goal, Condition, Template),
    '$trials'(0, 0, MaxTrials, MaxSuccesses, Trial, Kept, Counts),
    Samples = Kept.

'$two'(Term, First, Second) :-
    (   nonvar(Term),
        Term = [First, Second]
    ->  true
    ;   First = Term,
        Second = Term
    ).

'$trials'(Successes, Failures, MaxTrials, MaxSuccesses, Trial, Samples, Counts) :-
    (   (   Successes + Failures >= MaxTrials
        ;   Successes >= MaxSuccesses
        )
    ->  Samples = [],
        Counts = [Successes, Failures]
    ;   copy_term(Trial, trial(Goal, Condition, Sample)),
        once(Goal),
        call(Condition)
    ->  Samples = [Sample|Rest],
        More is Successes + 1,
        '$trials'(More, Failures, MaxTrials, MaxSuccesses, Trial, Rest, Counts)
    ;   More is Failures + 1,
        '$trials'(Successes, More, MaxTrials, MaxSuccesses, Trial, Samples, Counts)
    ).


% The modes of the list builtins that may have many solutions.

'$append'([], Back, Back).
'$append'([Item|Front], Back, [Item|Whole]) :-
    '$append'(Front, Back, Whole).

'$length'([], Length, Length).
'$length'([_|List], Length0, Length) :-
    Length1 is Length0 + 1,
    '$length'(List, Length1, Length).

'$nth'([Item|_], Index, Index, Item).
'$nth'([_|List], Here, Index, Item) :-
    Next is Here + 1,
    '$nth'(List, Next, Index, Item).

'$reverse'([], Reversed, Reversed).
'$reverse'([Item|List], Done, Reversed) :-
    '$reverse'(List, [Item|Done], Reversed).
