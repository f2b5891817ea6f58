"""Rewrites the tables of docs/settings.md from what `sward settings` lists."""
import json
import subprocess

from support.program import ROOT, SWARD, environment

PAGE = ROOT / "docs/settings.md"
MARK = "<!-- `make docs` writes the rest of this page. -->\n"


def values(setting: dict) -> str:
    if setting["type"] in ("choice", "toggle"):
        return ", ".join(setting["range"].split("|"))
    if setting["type"] == "path":
        return ", ".join(setting["range"].split("|"))
    low, _, high = setting["range"].partition(" to ")
    is_wide = float(high) >= 1e6  # and so no limit that anyone would meet
    extent = setting["range"] if not is_wide else "any" if float(low) < 0 else \
        "over 0" if float(low) > 0 else "from 0"
    return extent if setting["type"] in ("number", "integer") else f"{setting['type']}, {extent}"


def rewritten() -> str:
    listed = subprocess.run([SWARD, "settings", "--json"], env=environment(), check=True,
                            capture_output=True).stdout
    tables: dict[str, str] = {}
    for each in json.loads(listed)["settings"]:
        if not each["name"].startswith("u_"):
            tables[each["scene"]] = tables.get(each["scene"], "") + \
                f"| `{each['name']}` | {values(each)} | {each['default']} | {each['meaning']} |\n"
    return PAGE.read_text().partition(MARK)[0] + MARK + "".join(
        f"\n## {'Every scene' if scenes == 'all' else scenes.replace(',', ' and').capitalize()}\n\n"
        f"| Setting | Values | Default | Meaning |\n|---|---|---|---|\n{rows}"
        for scenes, rows in tables.items())


if __name__ == "__main__":
    PAGE.write_text(rewritten())
