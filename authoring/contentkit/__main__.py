"""`python -m contentkit` is the `content` command."""

from contentkit.cli import main

main()
