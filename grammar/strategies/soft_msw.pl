% Every start is equally likely, and failure redraws the latest one. Left alone
% this thrashes: it tries every place for the last few reads, when the fault
% lies with the first few. So an attempt gets only a few more draws than it
% takes to try its last read everywhere.

:- include('library/placement.pl').

%!  place_reads(+Board, -Starts) is semidet.
%
%   Starts is a valid layout, if a short backtracking search finds one.

place_reads(Board, Starts) :-
    Board = board(Length, _, _, _, MaxReads),
    MaxDraws is MaxReads + Length,
    restart_after(MaxDraws, place_one_by_one(Board, backtrackable_start, Starts)).

backtrackable_start(Board, _Placed, Start) :-
    last_start(Board, Last),
    soft_msw(any_start(Last), Start).
