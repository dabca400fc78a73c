% From a word to its gene. A word is a list of letters, such as [g, e, n, e].
%
% Loans is the list of Letter-Codon pairs by which a puzzle's code
% departs from genetic_code.pl, so that it can spell its word.

%!  word_loans(+Word, -Loans) is det.
%
%   Refuses a word with a letter that can get no codon.
%
%       ?- word_loans([g, e, n, o, m, e], Loans).
%       Loans = [o-tag]

word_loans(Word, Loans) :-
    sort(Word, Letters),
    exclude(has_codons, Letters, Needy),
    partition(can_borrow, Needy, Borrowers, Uncoded),
    (   Uncoded == []
    ->  maplist(loan, Borrowers, Loans)
    ;   refuse_letters(Word, Uncoded)
    ).

has_codons(Letter) :-
    codons(Letter, [_|_]).

can_borrow(Letter) :-
    loan(Letter, _).

loan(Letter, Letter-Codon) :-
    (   recoded(Letter, Codon)
    ->  true
    ;   setting(invent_codons, true),
        invented(Letter, Codon)
    ).

refuse_letters(Word, Letters) :-
    capitals(Word, '', Spelled),
    capitals(Letters, ' or ', Named),
    format(atom(Problem), '"~w" cannot be a protein word: no codon encodes ~w', [Spelled, Named]),
    refuse(Problem, 'choose another word, or add --invent-codons to lend B, J, X and Z a spare codon each').

capitals(Letters, Separator, Text) :-
    maplist(upcase_atom, Letters, Capitals),
    atomic_list_concat(Capitals, Separator, Text).

%!  synonyms(+Loans, ?Letter, -Codons) is nondet.
%
%   Codons mean Letter in a puzzle with these Loans.

synonyms(Loans, Letter, [Codon]) :-
    member(Letter-Codon, Loans).
synonyms(Loans, Letter, Codons) :-
    codons(Letter, Usual),
    pairs_values(Loans, Lent),
    subtract(Usual, Lent, Codons).

%!  gene_for(+Loans, +Word, -Gene) is det.
%
%   Gene is the DNA of a start codon, a codon for each letter of Word,
%   and a stop codon, each drawn among its synonyms.

gene_for(Loans, Word, Gene) :-
    setting(level, Level),
    start_codons(Level, Starts),
    random_codon(Starts, Start),
    append(Word, [*], Letters),
    maplist(codon_for(Loans), Letters, Codons),
    append([Start|Codons], Gene).

%!  codon_for(+Loans, +Letter, -Bases) is det.

codon_for(Loans, Letter, Bases) :-
    once(synonyms(Loans, Letter, Codons)),
    random_codon(Codons, Bases).

%   A codon is as likely as its three bases are in the genome.

random_codon(Codons, Bases) :-
    get_sw(base, [_, Alphabet, Shares]),
    pairs_keys_values(Composition, Alphabet, Shares),
    maplist(codon_weight(Composition), Codons, Weights),
    weighted_select(Codons, Weights, Codon),
    atom_chars(Codon, Bases).

codon_weight(Composition, Codon, Weight) :-
    atom_chars(Codon, [First, Second, Third]),
    memberchk(First-P1, Composition),
    memberchk(Second-P2, Composition),
    memberchk(Third-P3, Composition),
    Weight is P1 * P2 * P3.

%!  printed_code(+Loans, -Code) is det.
%
%   Code is the "code" field of a sheet.

printed_code(Loans, [table = Table, starts = Starts]) :-
    findall(text(Codon) = text(Letter),
            ( synonyms(Loans, Letter, Codons),
              member(Codon, Codons)
            ),
            Table),
    setting(level, Level),
    start_codons(Level, StartCodons),
    findall(text(Start), member(Start, StartCodons), Starts).
