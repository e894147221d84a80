"""Where this copy of Lemmary came from. A bare name could install a stranger's package."""

import json
import re
from importlib.metadata import distribution

# No user or query, where tokens go, and nothing that a requirements file would read as more.
_PUBLIC = re.compile(r"https://[\w.-]+(:\d+)?/[\w./~%+-]*", re.ASCII)


def installed_from() -> str:
    """A URL from which pip installs this same copy anywhere, or "" if there is none."""
    return public_url(distribution("lemmary").read_text("direct_url.json") or "{}")


def public_url(direct_url: str) -> str:
    record = json.loads(direct_url)
    if not _PUBLIC.fullmatch(url := record.get("url", "")):
        return ""
    if vcs := record.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    pins = {
        "sha256": record.get("archive_info", {}).get("hashes", {}).get("sha256"),
        "subdirectory": record.get("subdirectory"),
    }
    fragment = "&".join(f"{key}={value}" for key, value in pins.items() if value)
    return f"{url}#{fragment}" if fragment else str(url)
