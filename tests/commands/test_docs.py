import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_sdk_example_plays_a_game(service):
    [example] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.S
    )
    program = example.replace("127.0.0.1:50051", service.address)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert re.fullmatch(r"\[\('ada', \d+\), \('easy-bot', \d+\)\]\n", done.stdout), done.stderr


def test_every_link_leads_to_a_file_and_a_heading():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                headings = re.findall("^#+ (.*)", target.read_text(), re.M)
                assert anchor in [h.lower().replace(" ", "-") for h in headings], (page, anchor)


def test_the_example_record_imports(ana):
    example = re.findall(r"```\n(.*?)```", (ROOT / "docs/records.md").read_text(), re.S)[0]
    assert [player.rank for player in ana.replays.import_game(example).result.players] == [2, 1]
