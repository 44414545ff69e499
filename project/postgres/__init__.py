"""Django's PostgreSQL backend, fitted to connections that are kept and to a few hot statements."""
