import re

from support import REPOSITORY, Folder, run

PAGES = [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]


def test_the_manuals_yaml_is_a_game_that_plays(tmp_path):
    project = Folder(tmp_path)
    for page in sorted(PAGES):
        for name, body in re.findall(
            r"```yaml\n# ([\w/.-]+).*\n([^`]*)```", page.read_text("utf-8")
        ):
            project.write(name, (project.read(name) if (tmp_path / name).exists() else "") + body)
    assert {code for code, *_ in project.faults()} == {"missing-asset"}
    assert run("playtest", project.build("--draft")).exit_code == 0


def test_every_link_leads_somewhere():
    links = [
        (page, to) for page in PAGES for to in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert [to for page, to in links if not (page.parent / to).exists()] == []
