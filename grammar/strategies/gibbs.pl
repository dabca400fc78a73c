% Gibbs sampling: begin with an evenly spread valid layout, then again and again
% take a random read off and put it back anywhere that keeps the layout valid.
% No step can fail, and the layout tends to the unskewed distribution: uniform,
% independent starts, given that they are valid.
%
% Layout is a term starts(S1, ..., Sn) in ascending order, so that arg/3 finds
% the neighbours of a read at once. A read's rank is its place in that term.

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
    Board = board(_, _, _, _, Reads),
    random_int_incl(1, Reads, Picked),
    (   movable_rank(Picked, Board, Layout0, Rank)
    ->  valid_places(Rank, Board, Layout0, Places),
        random_select([Places], Start),
        replace_sorted(Rank, Layout0, Start, Layout1)
    ;   Layout1 = Layout0
    ),
    Count is Count0 - 1,
    redraw_reads(Count, Board, Layout1, Layout).

%   The outer MinDepth reads on each side hold the ends of the board. One of them
%   can leave only if an inner read lies on top of it, which then goes instead.

movable_rank(Picked, board(_, _, MinDepth, _, Reads), Layout, Rank) :-
    Rank is max(MinDepth + 1, min(Picked, Reads - MinDepth)),
    arg(Picked, Layout, Start),
    arg(Rank, Layout, Start).

%!  valid_places(+Rank, +Board, +Layout, -Places) is det.
%
%   Places is the range Low-High of the starts that keep Layout valid if the
%   inner read of this Rank moves there. Taking it off may open a gap in the
%   chain, or in the depth, and it must go back where it closes them all.
%
%       ?- valid_places(3, board(12, 5, 2, 2, 7), starts(0, 0, 2, 4, 6, 7, 7), Places).
%       Places = 1-3.

valid_places(Rank, Board, Layout, Places) :-
    Board = board(_, ReadLength, MinDepth, MinOverlap, _),
    last_start(Board, Last),
    Stride is ReadLength - MinOverlap,
    close_gaps(1, Rank, 1, Stride, Layout, 0-Last, Chained),
    close_gaps(MinDepth, Rank, MinDepth, ReadLength, Layout, Chained, Places).

%   Reads that are Apart places apart must start within Reach of each other.
%   Without the read of this Rank, Apart new pairs straddle its place: the left
%   one of each is Back places before it. Where a pair is now too wide, the read
%   must return within Reach of both.

close_gaps(0, _, _, _, _, Places, Places) :-
    !.
close_gaps(Back, Rank, Apart, Reach, Layout, Low0-High0, Places) :-
    LeftRank is Rank - Back,
    RightRank is LeftRank + Apart + 1,
    arg(LeftRank, Layout, Left),
    arg(RightRank, Layout, Right),
    (   Right - Left > Reach
    ->  Low is max(Low0, Right - Reach),
        High is min(High0, Left + Reach)
    ;   Low = Low0,
        High = High0
    ),
    Nearer is Back - 1,
    close_gaps(Nearer, Rank, Apart, Reach, Layout, Low-High, Places).
