% DNA is a list of the bases a, c, g and t, read from 5' to 3'.

% The genome's composition. Flanks, primers and the choice among
% synonymous codons all follow it.
values(base, [a, c, g, t], [0.25, 0.25, 0.25, 0.25]).

values(strand, [+, -]).

values(other_base(Base), Others) :-
    selectchk(Base, [a, c, g, t], Others).

base_pair(a, t).
base_pair(c, g).
base_pair(g, c).
base_pair(t, a).

%!  random_dna(+Length, -Dna) is det.

random_dna(0, []) :-
    !.
random_dna(Length, [Base|Bases]) :-
    msw(base, Base),
    Shorter is Length - 1,
    random_dna(Shorter, Bases).

%!  on_strand(+Strand, +Dna, -Read) is det.
%
%   Read is Dna as its forward (+) or its reverse (-) strand spells it.
%
%       ?- on_strand(-, [a, a, c], Read).
%       Read = [g,t,t]

on_strand(+, Dna, Dna).
on_strand(-, Dna, Read) :-
    on_strand_(Dna, [], Read).

on_strand_([], Read, Read).
on_strand_([Base|Bases], Read0, Read) :-
    base_pair(Base, Partner),
    on_strand_(Bases, [Partner|Read0], Read).

%!  scatter(+Parts, +Length, -Dna, -Starts) is det.
%
%   Dna has Length bases: the Parts in order, at the positions Starts,
%   with random flanks before, between and after them.

scatter(Parts, Length, Dna, Starts) :-
    append(Parts, Fixed),
    length(Fixed, Used),
    Spare is Length - Used,
    findall(Shift, (member(_, Parts), random_int_incl(0, Spare, Shift)), Shifts0),
    msort(Shifts0, Shifts),
    scatter_(Parts, Shifts, 0, 0, Spare, Dna, Starts).

scatter_([], [], _, Shift, Spare, Flank, []) :-
    Size is Spare - Shift,
    random_dna(Size, Flank).
scatter_([Part|Parts], [Shift|Shifts], Used0, Shift0, Spare, Dna, [Start|Starts]) :-
    Size is Shift - Shift0,
    random_dna(Size, Flank),
    Start is Used0 + Shift,
    length(Part, PartSize),
    Used is Used0 + PartSize,
    scatter_(Parts, Shifts, Used, Shift, Spare, Rest, Starts),
    append([Flank, Part, Rest], Dna).

%!  between_primers(+Parts, +Length, -Dna, -Places) is det.
%
%   Dna has Length bases, with each Name-Bases of Parts at its Name-Start
%   in Places, clear of the primers.

between_primers(Parts, Length, Dna, Places) :-
    setting(primer_length, Size),
    Between is Length - 2 * Size,
    pairs_keys_values(Parts, Names, Stretches),
    scatter(Stretches, Between, Insert, Offsets),
    random_dna(Size, Left),
    random_dna(Size, Right),
    append([Left, Insert, Right], Dna),
    maplist(plus(Size), Offsets, Starts),
    pairs_keys_values(Places, Names, Starts).

%!  primers(+Dna, -Left, -Right) is det.
%
%   The two ends of Dna that the board shows.

primers(Dna, Left, Right) :-
    setting(primer_length, Size),
    length(Dna, Length),
    RightStart is Length - Size,
    sublist(Dna, 0, Size, Left),
    sublist(Dna, RightStart, Size, Right).
