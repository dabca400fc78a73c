% State what makes a layout valid as finite-domain constraints, then label the
% starts at random. With the starts in ascending order, every constraint bounds
% the distance between two of them. Propagating such bounds leaves only values
% that belong to a valid layout, so labelling never meets a dead end.

:- include('library/placement.pl').

%!  place_reads(+Board, -Starts) is semidet.
%
%   Starts is a valid layout of exactly MaxReads reads. Fails only if Board has
%   no valid layout.

place_reads(Board, Starts) :-
    Board = board(_, ReadLength, MinDepth, MinOverlap, Reads),
    last_start(Board, Last),
    length(Starts, Reads),
    Starts in 0..Last,
    reads_at_both_ends(Starts, MinDepth, Last),
    Stride is ReadLength - MinOverlap,
    starts_within(Starts, 1, Stride),               % overlap
    starts_within(Starts, MinDepth, ReadLength),    % depth
    random_shuffle(Starts, Shuffled),               % or the reads pile up at one end
    once(labeling([random], Shuffled)).

%   Only a read that touches an end covers the column there.

reads_at_both_ends(Starts, MinDepth, Last) :-
    reverse(Starts, Descending),
    first_starts_at(MinDepth, Starts, 0),
    first_starts_at(MinDepth, Descending, Last).

first_starts_at(0, _, _) :-
    !.
first_starts_at(Count0, [Start|Starts], Start) :-
    Count is Count0 - 1,
    first_starts_at(Count, Starts, Start).

%   Each start is followed, Apart places on, by one at most Reach further right.

starts_within(Starts, Apart, Reach) :-
    length(Skipped, Apart),
    append(Skipped, Successors, Starts),
    starts_within_(Successors, Starts, Reach).

starts_within_([], _, _).
starts_within_([Successor|Successors], [Start|Starts], Reach) :-
    Successor #>= Start,
    Successor #=< Start + Reach,
    starts_within_(Successors, Starts, Reach).
