% Own DNA: cut the user's sequence into reads. The answer is the sequence itself.

:- include('library/attempt.pl').
:- include('library/dna.pl').
:- include('library/reads.pl').
:- include('library/errors.pl').

%!  puzzle(-Sheet, -Answer) is det.

puzzle(Sheet, Answer) :-
    setting(dna, Dna),
    setting(length, Length),
    setting(repeats, Repeats),
    read_starts(Length, Covering),
    foldl(bridge, Repeats, Covering, Starts),
    sequence_reads(Dna, Starts, Reads, Errors),
    printed_reads(Reads, Strips, Placements),
    printed_promises(Promises),
    primers(Dna, Left, Right),
    Sheet = [ length = Length,
              left_primer = text(Left),
              right_primer = text(Right),
              reads = Strips,
              errors = Errors,
              promises = Promises
            ],
    Answer = [dna = text(Dna), placements = Placements].

%!  bridge(+Repeat, +Starts0, -Starts) is det.
%
%   Starts has a read that runs across Repeat, a stretch [From, To] that
%   occurs elsewhere too, and so ties its two sides together. A read is
%   added only if Starts0 has none that does.

bridge(Repeat, Starts0, Starts) :-
    bridging_starts(Repeat, First, Last),
    (   member(Start, Starts0),
        Start >= First,
        Start =< Last
    ->  Starts = Starts0
    ;   Middle is (First + Last) // 2,
        Starts = [Middle|Starts0]
    ).

%!  bridging_starts(+Repeat, -First, -Last) is det.
%
%   A read that starts from First to Last reaches past both ends of Repeat,
%   or as far as the board goes.

bridging_starts([From, To], First, Last) :-
    setting(length, Length),
    setting(read_length, Size),
    First is max(0, min(To + 1, Length) - Size),
    Last is min(Length - Size, max(From - 1, 0)).
