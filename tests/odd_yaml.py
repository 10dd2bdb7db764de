"""Writes data as oddly formatted YAML, noting which value each comment belongs to."""

import json

WORDS = ["pier", "two words", "No", "1.10", "it's", "a, b", "x: y", "Room #2", "é😀", "", " lead"]
WORDS += ["one\ntwo\n", "one\n\ntwo", "[z]", "- dash", "# hash\nline\n", "---"]
ENCODINGS = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]


def random_value(rng, depth=0):
    roll = rng.random()
    if depth > 2 or roll < 0.5:
        return rng.choice([*WORDS, 0, 7, -2.5, True, False, None])
    if roll < 0.75:
        return [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return {key: random_value(rng, depth + 1) for key in rng.sample("abcdefg", rng.randrange(4))}


def paths_in(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(each, (*path, key))


class OddWriter:
    """`comments` gives each comment the path of the value with which it may be removed."""

    def __init__(self, rng):
        self.rng, self.comments = rng, {}

    def file(self, documents):
        rng = self.rng
        texts = [self._block(each, (n,), rng.choice([0, 0, 2])) for n, each in enumerate(documents)]
        text = rng.choice(["", "---\n"]) + "\n---\n".join(texts) + "\n"
        text += self._comment(()) + "\n" if rng.random() < 0.5 else ""
        if "|" not in text and rng.random() < 0.3:
            text = text[:-1]
        ends = rng.choice([["\n"], ["\r\n"], ["\r\n", "\n"]])
        mark, encoding = rng.choice(ENCODINGS)
        return (mark + "".join(rng.choice(ends) if c == "\n" else c for c in text)).encode(encoding)

    def _comment(self, path):
        text = f"# note {len(self.comments)}: [x], 'y' ;"
        self.comments[text] = path
        return text

    def _after(self, path):
        return (
            self.rng.choice([" ", "   "]) + self._comment(path) if self.rng.random() < 0.3 else ""
        )

    def _block(self, value, path, indent, compact=False):
        rng, lines = self.rng, []
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if (lines or not compact) and rng.random() < 0.25:
                lines.append(self._comment(path) if rng.random() < 0.7 else "")
            lead = "-" if isinstance(key, int) else rng.choice(["{}:", "{} :", '"{}":']).format(key)
            lines.append(" " * indent + lead + self._child(each, (*path, key), indent))
        return "\n".join(lines)

    def _child(self, value, path, indent):
        rng, in_list = self.rng, isinstance(path[-1], int)
        if isinstance(value, dict | list) and value and rng.random() < 0.6:
            if in_list and rng.random() < 0.7:
                return self._block(value, path, indent + 2, compact=True)[indent + 1 :]
            steps = [0, 2, 4] if isinstance(value, list) and not in_list else [1, 2, 4]
            return self._after(path) + "\n" + self._block(value, path, indent + rng.choice(steps))
        if isinstance(value, str) and "\n" in value and rng.random() < 0.7:
            body = "".join("\n" + (x and " " * (indent + 3) + x) for x in value.splitlines())
            return (" |" if value.endswith("\n") else " |-") + self._after(path) + body
        if value is None and rng.random() < 0.5:
            return self._after(path)
        return rng.choice([" ", "   "]) + self._flow(value, path, indent + 2) + self._after(path)

    def _flow(self, value, path, indent):
        rng = self.rng
        if isinstance(value, str) and value.isprintable() and rng.random() < 0.6:
            return value if value in WORDS[:2] else "'" + value.replace("'", "''") + "'"
        if not isinstance(value, dict | list):
            return json.dumps(value, ensure_ascii=False)
        pairs = list(value.items() if isinstance(value, dict) else enumerate(value))
        tall, last_comma, text = rng.random() < 0.3, rng.random() < 0.3, ""
        for key, each in pairs:
            text += "\n" + " " * indent if tall else rng.choice(["", " "])
            text += "" if isinstance(key, int) else f"{key}: "
            text += self._flow(each, (*path, key), indent + 2)
            text += rng.choice([",", " ,"]) if last_comma or key != pairs[-1][0] else ""
            text += self._after((*path, key)) if tall else ""
        text += "\n" + " " * indent if tall else ""
        return f"{{{text}}}" if isinstance(value, dict) else f"[{text}]"
