% What the games with a printed reference share. Their organism has a cell
% nucleus, so its genes start with ATG on every level.

:- include('library/attempt.pl').
:- include('library/chance.pl').
:- include('library/dna.pl').
:- include('library/genetic_code.pl').
:- include('library/genes.pl').
:- include('library/reads.pl').
:- include('library/errors.pl').

%!  flanked_gene(+Loans, +Word, +Length, -Dna, -Start, -End) is det.
%
%   Dna has Length bases. Those from Start up to End, near its middle,
%   are a gene for Word.

flanked_gene(Loans, Word, Length, Dna, Start, End) :-
    gene_for(Loans, Word, [_, _, _|Codons]),
    Gene = [a, t, g|Codons],
    length(Gene, Size),
    Margin is (Length - Size) // 3,
    Latest is Length - Size - Margin,
    random_int_incl(Margin, Latest, Start),
    End is Start + Size,
    Rest is Length - End,
    random_dna(Start, Left),
    random_dna(Rest, Right),
    append([Left, Gene, Right], Dna).

%!  nuclear_code(+Loans, -Code) is det.
%
%   Code is the "code" field of a sheet.

nuclear_code(Loans, [table = Table, starts = [text(atg)]]) :-
    printed_code(Loans, Usual),
    memberchk(table = Table, Usual).
