"""How a guess is judged, in the ways that the solvers for codes and for words share."""
