"""For each diagnostic code, a change to the small project that causes it and nothing else."""

from causes import baking, content, languages, levels

CAUSES = content.CAUSES | levels.CAUSES | languages.CAUSES | baking.CAUSES
