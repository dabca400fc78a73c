% Gibbs sampling for motifs: find the k-mer that each sequence holds a near copy of.
%
%     genpuzzle run gibbs_motif.pl -g main
%     genpuzzle run gibbs_motif.pl -g main --trace      (shows each throw of a die)
%
% A sequence is a list of bases. A k-mer is K bases in a row, and site(Start, Kmer)
% is one in its place, counted from 0. The sampler holds one site in each sequence.

base(a).
base(c).
base(g).
base(t).

% Added to every count, so that no k-mer is ever ruled out.
pseudocount(1).

% Weights are raised to this power. Above 1, the die favours good k-mers still more.
sharpness(1).

example(ttaccttaac).
example(gatgtctgtc).
example(ccggcgttag).
example(cactaacgag).
example(cgtcagaggt).

%!  main is det.
%
%   Prints the best sites that 100 steps find in the example, and their score.

main :-
    findall(Sequence, (example(Text), atom_chars(Text, Sequence)), Sequences),
    gibbs_sampler(Sequences, 4, 100, Score-Sites),
    forall(member(site(Start, Kmer), Sites),
           (   atom_chars(Text, Kmer),
               format("~w at ~w~n", [Text, Start])
           )),
    format("score ~w~n", [Score]).

%!  gibbs_sampler(+Sequences, +K, +Steps, -Best) is det.
%
%   Best is Score-Sites, the best state seen in Steps steps from random sites.
%   The last state is often worse: the sampler keeps wandering.

gibbs_sampler(Sequences, K, Steps, Best) :-
    findall(Site, (member(Sequence, Sequences), random_site(Sequence, K, Site)), Sites),
    sites_score(Sites, Score),
    gibbs_sampler_(Steps, Sequences, K, Sites, Score-Sites, Best).

gibbs_sampler_(Steps0, Sequences, K, Sites0, Best0, Best) :-
    (   Steps0 =:= 0
    ->  Best = Best0
    ;   length(Sequences, Count),
        random_int(Count, Index),
        gibbs_step(Sequences, K, Index, Sites0, Sites),
        sites_score(Sites, Score),
        keysort([Best0, Score-Sites], [Best1, _]),
        Steps is Steps0 - 1,
        gibbs_sampler_(Steps, Sequences, K, Sites, Best1, Best)
    ).

random_site(Sequence, K, Site) :-
    sequence_sites(Sequence, K, Sites),
    random_select(Sites, Site).

%!  gibbs_step(+Sequences, +K, +Index, +Sites0, -Sites) is det.
%
%   Forgets the site in sequence number Index, counted from 0, and draws
%   a new one by the profile of all the others.

gibbs_step(Sequences, K, Index, Sites0, Sites) :-
    length(Before, Index),
    append(Before, [_|After], Sites0),
    append(Before, After, Others),
    sites_profile(Others, Profile),
    nth0(Index, Sequences, Sequence),
    profile_weighted_site(Sequence, K, Profile, Site),
    append(Before, [Site|After], Sites).

%!  profile_weighted_site(+Sequence, +K, +Profile, -Site) is det.
%
%   Site is drawn from Sequence in proportion to how well it fits Profile.

profile_weighted_site(Sequence, K, Profile, Site) :-
    site_weights(Sequence, K, Profile, Weights),
    weighted_die(Weights, Site).

%!  site_weights(+Sequence, +K, +Profile, -Weights) is det.
%
%   Weights holds Site-Weight for every site in Sequence. A k-mer that occurs
%   twice is listed twice, and so is twice as likely to be drawn.

site_weights(Sequence, K, Profile, Weights) :-
    sequence_sites(Sequence, K, Sites),
    sharpness(Sharpness),
    findall(site(Start, Kmer)-Weight,
            (   member(site(Start, Kmer), Sites),
                kmer_probability(Kmer, Profile, Probability),
                Weight is Probability ** Sharpness
            ),
            Weights).

%!  weighted_die(+Weights, -Face) is det.
%
%   Face is drawn from a list of Face-Weight, in proportion to its weight.

weighted_die(Weights, Face) :-
    normalised(Weights, Probabilities),
    keys_values(Probabilities, Faces, Distribution),
    random_select(Faces, Distribution, Face).

%!  normalised(+Weights, -Probabilities) is det.
%
%   Scales a list of Key-Weight so that the weights add up to 1.
%
%       ?- normalised([a-1, c-3], Probabilities).
%       Probabilities = [a-0.25, c-0.75].

normalised(Weights, Probabilities) :-
    keys_values(Weights, _, Values),
    sumlist(Values, Total),
    findall(Key-Probability,
            (   member(Key-Weight, Weights),
                Probability is Weight / Total
            ),
            Probabilities).

%!  sites_profile(+Sites, -Profile) is det.
%
%   Profile holds a list of Base-Probability for each column of Sites.
%
%       ?- sites_profile([site(0, [a]), site(3, [a]), site(1, [g]), site(2, [g])], Profile).
%       Profile = [[a-0.375, c-0.125, g-0.375, t-0.125]].

sites_profile(Sites, Profile) :-
    pseudocount(Extra),
    findall(Column,
            (   column_counts(Sites, Extra, Counts),
                normalised(Counts, Column)
            ),
            Profile).

%!  kmer_probability(+Kmer, +Profile, -Probability) is det.
%
%   Probability is the chance that Profile, column by column, spells Kmer.

kmer_probability([], [], 1.0).
kmer_probability([Base|Bases], [Column|Columns], Probability) :-
    membchk(Base-First, Column),
    kmer_probability(Bases, Columns, Rest),
    Probability is First * Rest.

%!  sites_score(+Sites, -Score) is det.
%
%   Score counts the bases that differ from their column's commonest.

sites_score(Sites, Score) :-
    length(Sites, Count),
    findall(Mismatches,
            (   column_counts(Sites, 0, Counts),
                keys_values(Counts, _, Values),
                Mismatches is Count - max(Values)
            ),
            ByColumn),
    sumlist(ByColumn, Score).

%!  column_counts(+Sites, +Extra, -Counts) is multi.
%
%   Counts is a list of Base-Count, each count raised by Extra.
%   Gives one answer for each column of Sites, from left to right.

column_counts(Sites, Extra, Counts) :-
    Sites = [site(_, First)|_],
    nth0(Column, First, _),
    findall(Base-Count,
            (   base(Base),
                findall(1, (member(site(_, Kmer), Sites), nth0(Column, Kmer, Base)), Ones),
                sumlist([Extra|Ones], Count)
            ),
            Counts).

%!  sequence_sites(+Sequence, +K, -Sites) is det.
%
%       ?- sequence_sites([g, a, t], 2, Sites).
%       Sites = [site(0, [g, a]), site(1, [a, t])].

sequence_sites(Sequence, K, Sites) :-
    length(Kmer, K),
    findall(site(Start, Kmer),
            (   append(Before, Rest, Sequence),
                append(Kmer, _, Rest),
                length(Before, Start)
            ),
            Sites).

keys_values([], [], []).
keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    keys_values(Pairs, Keys, Values).
