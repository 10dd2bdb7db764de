"""The commands that change a project."""

import click

COMMANDS: list[click.Command] = []
