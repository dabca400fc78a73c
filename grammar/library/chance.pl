%!  weighted_select(+Items, +Weights, -Item) is det.
%
%   Item is drawn from Items in proportion to Weights, which need not sum to 1.

weighted_select(Items, Weights, Item) :-
    sum_list(Weights, Total),
    weighted_select_(Weights, Total, Shares),
    random_select(Items, Shares, Item).

weighted_select_([], _, []).
weighted_select_([Weight|Weights], Total, [Share|Shares]) :-
    Share is Weight / Total,
    weighted_select_(Weights, Total, Shares).
