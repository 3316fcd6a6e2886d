"""Each lesson's exercises and quiz, in a module of its own."""
