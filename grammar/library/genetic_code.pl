% The genetic code of bacteria: NCBI translation table 11.
% The sheet's codon table is printed from these facts.

%!  codons(?Letter, ?Codons) is nondet.
%
%   Codons code for the amino acid Letter, or for a stop (*).

codons(a, [gct, gcc, gca, gcg]).
codons(c, [tgt, tgc]).
codons(d, [gat, gac]).
codons(e, [gaa, gag]).
codons(f, [ttt, ttc]).
codons(g, [ggt, ggc, gga, ggg]).
codons(h, [cat, cac]).
codons(i, [att, atc, ata]).
codons(k, [aaa, aag]).
codons(l, [tta, ttg, ctt, ctc, cta, ctg]).
codons(m, [atg]).
codons(n, [aat, aac]).
codons(p, [cct, ccc, cca, ccg]).
codons(q, [caa, cag]).
codons(r, [cgt, cgc, cga, cgg, aga, agg]).
codons(s, [tct, tcc, tca, tcg, agt, agc]).
codons(t, [act, acc, aca, acg]).
codons(v, [gtt, gtc, gta, gtg]).
codons(w, [tgg]).
codons(y, [tat, tac]).
codons(*, [taa, tag, tga]).

%!  start_codons(?Level, ?Codons) is nondet.

start_codons(easy,   [atg]).
start_codons(medium, [atg]).
start_codons(hard,   [atg, gtg, ttg, ctg, att, atc, ata]).

%!  recoded(?Letter, ?Codon) is nondet.
%
%   Some organisms read a stop codon as a rare amino acid. A puzzle does
%   so when its word has that letter.

recoded(o, tag).    % pyrrolysine
recoded(u, tga).    % selenocysteine

%!  invented(?Letter, ?Codon) is nondet.
%
%   No organism has these letters. With --invent-codons each borrows a
%   codon from an amino acid that has several.

invented(b, aga).
invented(j, cta).
invented(x, tcg).
invented(z, cgg).
