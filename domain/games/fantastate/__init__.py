"""Fantastate, by Jiří Mikoláš: heroes who arm themselves with words that the others must guess."""
