% The motif game: hide a copy of one short motif in each of several sequences.

:- include('library/attempt.pl').
:- include('library/dna.pl').

%!  motif_shape(?Level, ?MotifLength, ?Changes) is nondet.
%
%   Changes has a number for each sequence: how many bases of its copy
%   differ from the motif.

motif_shape(easy, 5, [0, 0, 0, 1]).
motif_shape(medium, 6, [0, 1, 1, 1, 1]).
motif_shape(hard, 8, [1, 1, 1, 1, 2, 2]).

%!  puzzle(-Sheet, -Answer) is det.
%
%   The flanks are left to chance, so they may hold a rival to the motif.
%   genpuzzle then finds the rival and asks for another puzzle.

puzzle(Sheet, Answer) :-
    setting(level, Level),
    motif_shape(Level, MotifLength, Changes),
    random_dna(MotifLength, Motif),
    % The sheet lists the changes, but not which sequence has which.
    random_shuffle(Changes, Shuffled),
    maplist(changed_copy(Motif), Shuffled, Copies),
    maplist(hidden_copy, Copies, Sequences, Sites),
    Sheet = [sequences = Sequences, motif_length = MotifLength, changes = Changes],
    Answer = [motif = text(Motif), sites = Sites].

%!  changed_copy(+Motif, +Count, -Copy) is det.
%
%   Copy differs from Motif in exactly Count bases. Any base is as
%   likely to be changed as any other.

changed_copy(Motif, Count, Copy) :-
    length(Motif, Length),
    numlist(1, Length, Ranks0),
    random_shuffle(Ranks0, Ranks),
    maplist(changed_copy_(Count), Ranks, Motif, Copy).

changed_copy_(Count, Rank, Base, Copied) :-
    (   Rank =< Count
    ->  msw(other_base(Base), Copied)
    ;   Copied = Base
    ).

%!  hidden_copy(+Copy, -Sequence, -Site) is det.
%
%   Sequence is random DNA that holds Copy from the position Site on.

hidden_copy(Copy, text(Dna), Site) :-
    setting(length, Length),
    scatter([Copy], Length, Dna, [Site]).
