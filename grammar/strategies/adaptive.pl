% The strategy of Have et al. (2016): the thinner the cover under a read would
% be, the likelier its start. Every draw is a final one by random_select/3,
% whose odds are worked out anew from the reads placed so far.

:- include('library/chance.pl').
:- include('library/placement.pl').

%!  place_reads(+Board, -Starts) is semidet.
%
%   Starts is a valid layout, if draws that favour thin cover reach one within
%   the cap.

place_reads(Board, Starts) :-
    place_one_by_one(Board, adaptive_start, Starts).

adaptive_start(Board, Placed, Start) :-
    Board = board(_, ReadLength, _, _, _),
    layout_depths(Placed, Board, Depths),
    window_minima(Depths, ReadLength, LeastDepths),
    inverse_depths(LeastDepths, Weights),
    last_start(Board, Last),
    weighted_select([0-Last], Weights, Start).

%   The 0.001 gives an uncovered column a large weight instead of an infinite one.

inverse_depths([], []).
inverse_depths([Depth|Depths], [Weight|Weights]) :-
    Weight is 1 / (Depth + 0.001),
    inverse_depths(Depths, Weights).
