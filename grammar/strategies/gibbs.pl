% Gibbs sampling: begin with an evenly spread valid layout, then again and again
% take a random read off and put it back anywhere that keeps the layout valid.
% No step can fail, and the layout tends to the unskewed distribution: uniform,
% independent starts, given that they are valid.
%
% Layout is a term starts(S1, ..., Sn) in ascending order, where the neighbours
% of a read are found at once. A read's rank is its place in that term.

:- include('library/placement.pl').

%   More redraws leave less trace of the even spread, and take longer.

redraws_per_read(5).

%!  place_reads(+Board, -Starts) is semidet.
%
%   Starts is a valid layout of exactly MaxReads reads. Fails only if Board has
%   no valid layout.

place_reads(Board, Starts) :-
    Board = board(_, _, MinDepth, _, Reads),
    even_spread(Board, Spread),
    (   Reads =< 2 * MinDepth           % every read is needed at an end
    ->  Starts = Spread
    ;   redraws_per_read(PerRead),
        Redraws is PerRead * Reads,
        Layout0 =.. [starts|Spread],
        redraw_reads(Redraws, Board, Layout0, Layout),
        Layout =.. [starts|Starts]
    ).

%!  even_spread(+Board, -Starts) is semidet.
%
%   Starts is the widest layout that the reads allow, shrunk to fit Board.
%   Shrinking brings reads closer, so it spoils neither depth nor overlap.
%
%       ?- even_spread(board(12, 5, 2, 2, 7), Starts).
%       Starts = [0, 0, 2, 4, 6, 7, 7].

even_spread(Board, Starts) :-
    Board = board(_, _, MinDepth, _, Reads),
    Reads >= MinDepth,
    last_start(Board, Last),
    FirstAtRightEnd is Reads - MinDepth + 1,
    furthest_start(FirstAtRightEnd, Board, Span),
    Span >= Last,
    Scale is Last / max(Span, 1),
    even_spread_(Reads, Board, Scale, Last, [], Starts).

even_spread_(0, _, _, _, Starts, Starts) :-
    !.
even_spread_(Rank, Board, Scale, Last, Later, Starts) :-
    furthest_start(Rank, Board, Furthest),
    Start is min(Last, round(Furthest * Scale)),
    Earlier is Rank - 1,
    even_spread_(Earlier, Board, Scale, Last, [Start|Later], Starts).

%   After the reads at the left end, one read advances by at most a stride, and
%   MinDepth reads together by at most a read's length.

furthest_start(Rank, board(_, ReadLength, MinDepth, MinOverlap, _), Start) :-
    Stride is ReadLength - MinOverlap,
    Steps is max(0, Rank - MinDepth),
    WholeGroups is Steps // MinDepth * min(MinDepth * Stride, ReadLength),
    Start is WholeGroups + min(Steps mod MinDepth * Stride, ReadLength).

%!  redraw_reads(+Count, +Board, +Layout0, -Layout) is det.
%
%   Layout is the valid Layout0 after Count redraws, each of a random read.

redraw_reads(0, _, Layout, Layout) :-
    !.
redraw_reads(Count0, Board, Layout0, Layout) :-
    Board = board(_, _, MinDepth, _, Reads),
    random_int_incl(1, Reads, Picked),
    Rank is max(MinDepth + 1, min(Picked, Reads - MinDepth)),
    redraw_read(Picked, Rank, Board, Layout0, Layout1),
    Count is Count0 - 1,
    redraw_reads(Count, Board, Layout1, Layout).

%   The outer MinDepth reads on each side hold the ends of the board, and Rank is
%   the inner read nearest to Picked. An outer read stays where it is, unless that
%   inner one lies on top of it and can go in its stead.

redraw_read(Picked, Rank, _, Layout, Layout) :-
    Picked =\= Rank,
    arg(Picked, Layout, End),
    arg(Rank, Layout, Start),
    Start =\= End,
    !.
redraw_read(_, Rank, Board, Layout0, Layout) :-
    valid_places(Rank, Board, Layout0, Low-High),
    (   Low =:= 0                       % no gap opened: it may go anywhere
    ->  msw(any_start(High), Start)
    ;   random_select([Low-High], Start)
    ),
    replace_sorted(Rank, Layout0, Start, Layout).

%!  valid_places(+Rank, +Board, +Layout, -Places) is det.
%
%   Places is the range Low-High of the starts that keep Layout valid if the
%   inner read of this Rank moves there. Taking it off may open a gap in the
%   chain, or in the depth, and it must go back where it closes them all.
%
%       ?- valid_places(3, board(12, 5, 2, 2, 7), starts(0, 0, 2, 4, 6, 7, 7), Places).
%       Places = 1-3.

valid_places(Rank, board(Length, ReadLength, MinDepth, MinOverlap, _), Layout, Places) :-
    Last is Length - ReadLength,
    Stride is ReadLength - MinOverlap,
    args_around(Rank, Layout, 1, [Previous]-[Next]),
    args_around(Rank, Layout, MinDepth, Lefts-Rights),
    (   Next - Previous > Stride
    ->  Low is Next - Stride,
        High is Previous + Stride
    ;   Low = 0,
        High = Last
    ),
    close_depth_gaps(Lefts, Rights, ReadLength, Low, High, Places).

%   Without the read, each of Lefts must be relieved by its partner in Rights.
%   If it ends before that one begins, the read has to cover the columns between.

close_depth_gaps([], [], _, Low, High, Low-High).
close_depth_gaps([Left|Lefts], [Right|Rights], ReadLength, Low0, High0, Places) :-
    (   Left + ReadLength < Right
    ->  Low is max(Low0, Right - ReadLength),
        High is min(High0, Left + ReadLength)
    ;   Low = Low0,
        High = High0
    ),
    close_depth_gaps(Lefts, Rights, ReadLength, Low, High, Places).
