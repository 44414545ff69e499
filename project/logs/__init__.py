"""The log: what it says of a request or a fault, and what it leaves out."""
