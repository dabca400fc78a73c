% Every start is equally likely and every draw is final. An attempt that runs
% out of reads is thrown away whole.

:- include('library/placement.pl').

%!  place_reads(+Board, -Starts) is semidet.
%
%   Starts is a valid layout, if uniform draws happen on one within the cap.

place_reads(Board, Starts) :-
    place_one_by_one(Board, committed_start, Starts).

committed_start(Board, _Placed, Start) :-
    last_start(Board, Last),
    msw(any_start(Last), Start).
