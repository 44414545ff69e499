"""How a lower layer tells a higher one that something happened: a row in the same commit."""
