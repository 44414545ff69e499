#!/usr/bin/env python
"""The `rummy-server` command, for a checkout."""

from project.cli import main

if __name__ == "__main__":
    main()
