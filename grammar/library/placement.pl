% What the read placement strategies share.
%
% A strategy is a file strategies/NAME.pl that defines one predicate:
%
%     place_reads(+Board, -Starts) is semidet.
%
% It makes one attempt at a valid layout, and fails to ask for a restart.
%
%   Board    board(Length, ReadLength, MinDepth, MinOverlap, MaxReads)
%   start    the first column under a read, counted from 0
%   layout   a list of starts, one for each read
%   depth    the number of reads over a column
%   valid    at most MaxReads reads, every column at MinDepth or more, and each
%            read overlapping the next by MinOverlap or more

%!  last_start(+Board, -Last) is det.
%
%   Last is the start of a read that touches the right end of Board.
%
%       ?- last_start(board(40, 10, 2, 4, 15), Last).
%       Last = 30.

last_start(board(Length, ReadLength, _, _, _), Last) :-
    Last is Length - ReadLength.

%   The switch any_start(Last) gives every start from 0 to Last the same chance.

values(any_start(Last), [0-Last]).

%!  place_one_by_one(+Board, +Choose, -Starts) is nondet.
%
%   Adds reads until the layout Starts is valid, and fails if the cap comes
%   first. call(Choose, Board, Placed, Start) chooses each start, Placed being
%   the starts so far in ascending order. If Choose leaves alternatives, they
%   are tried on failure.

place_one_by_one(Board, Choose, Starts) :-
    Board = board(_, _, _, _, MaxReads),
    place_one_by_one_(MaxReads, Board, Choose, [], Starts).

place_one_by_one_(Spare0, Board, Choose, Placed0, Starts) :-
    Spare0 > 0,
    call(Choose, Board, Placed0, Start),
    insert_start(Placed0, Start, Placed),
    (   layout_covers(Placed, Board)
    ->  Starts = Placed
    ;   Spare is Spare0 - 1,
        place_one_by_one_(Spare, Board, Choose, Placed, Starts)
    ).

insert_start([First|Starts0], Start, Starts) :-
    First < Start,
    !,
    Starts = [First|Rest],
    insert_start(Starts0, Start, Rest).
insert_start(Starts, Start, [Start|Starts]).

%!  layout_covers(+Starts, +Board) is semidet.
%
%   The ascending Starts give Board its depth and its overlaps. That takes
%   MinDepth reads at each end, and no start too far from the next one, or from
%   the one MinDepth places on, which takes over where its read ends.
%
%       ?- layout_covers([0, 0, 3, 5, 7, 7], board(12, 5, 2, 2, 7)).
%       true.

layout_covers(Starts, Board) :-
    Starts = [0|Nexts],
    Board = board(_, ReadLength, MinDepth, MinOverlap, _),
    after_left_end(MinDepth, Starts, Successors),
    last_start(Board, Last),
    succeeded_to_end(Successors, Starts, ReadLength, Last),
    Stride is ReadLength - MinOverlap,
    succeeded_to_end(Nexts, Starts, Stride, Last).

after_left_end(0, Starts, Starts) :-
    !.
after_left_end(Count0, [0|Starts], Rest) :-
    Count is Count0 - 1,
    after_left_end(Count, Starts, Rest).

succeeded_to_end([], [Last|_], _, Last).
succeeded_to_end([Successor|Successors], [Start|Starts], Reach, Last) :-
    Successor - Start =< Reach,
    succeeded_to_end(Successors, Starts, Reach, Last).

%!  layout_depths(+Starts, +Board, -Depths) is det.
%
%   Depths has the depth of each column under the ascending Starts.
%
%       ?- layout_depths([0, 2], board(6, 3, 1, 0, 2), Depths).
%       Depths = [1, 1, 2, 1, 1, 0].

layout_depths(Starts, board(Length, ReadLength, _, _, _), Depths) :-
    layout_depths_(Starts, Starts, 0, 0, ReadLength, Length, Depths).

layout_depths_(Unopened, Unclosed, Column, Depth, ReadLength, Length, Depths) :-
    (   Column =:= Length
    ->  Depths = []
    ;   Unopened = [Column|Later]
    ->  Deeper is Depth + 1,
        layout_depths_(Later, Unclosed, Column, Deeper, ReadLength, Length, Depths)
    ;   Unclosed = [Start|Later],
        Start + ReadLength =:= Column
    ->  Shallower is Depth - 1,
        layout_depths_(Unopened, Later, Column, Shallower, ReadLength, Length, Depths)
    ;   Depths = [Depth|Rest],
        Next is Column + 1,
        layout_depths_(Unopened, Unclosed, Next, Depth, ReadLength, Length, Rest)
    ).

%!  restart_after(+MaxDraws, +Goal) is semidet.
%
%   Calls Goal once, but fails as soon as it needs more than MaxDraws draws.
%   "genpuzzle compare --no-restarts" lifts the bound by asserting never_restart.

:- dynamic(never_restart/0).

restart_after(MaxDraws, Goal) :-
    (   never_restart
    ->  once(Goal)
    ;   call_with_draw_limit(Goal, MaxDraws, Result),
        Result == done
    ).
