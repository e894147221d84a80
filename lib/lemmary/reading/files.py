"""The door: a file's bytes become clean text here, once."""

import re
from pathlib import Path
from unicodedata import is_normalized, normalize

from lemmary.model.diagnostic import Refusal
from lemmary.reading.limits import FILE_BYTES

# Controls, the line breaks that only YAML counts, and the noncharacters that we use as markers.
UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufdd0-\ufdef\ufffe\uffff]")
# Zero-width characters come along with pasted text, and would hide a key, a step or a link.
INVISIBLE = ("\u200b", "\u2060", "\ufeff")
# Composing sorts each run of accents by insertion, which is quadratic unless the runs are bounded.
COMPOSABLE = re.compile(".?[^\0-\x7f]{1,1000}")
PLAIN_ASCII = bytes([0x0A, *range(0x20, 0x7F)])
SMALL_FILE = 32_768
CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: [^<>\n]*)?$", re.M)


def read_bytes(path: Path | str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            # Asking for the limit at once would allocate that much for every small file.
            data = b""
            while len(data) <= FILE_BYTES and (more := file.read(SMALL_FILE + len(data))):
                data += more
    except OSError as error:
        raise Refusal("unreadable", f"The file cannot be read: {error.strerror}.") from None
    if len(data) > FILE_BYTES:
        raise Refusal("limit", f"The file is larger than {FILE_BYTES:,} bytes. Split it.")
    return data


def decode(data: bytes) -> str:
    """UTF-8 text with `\\n` line ends, composed accents and no trailing spaces."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(
            "encoding",
            f"Byte 0x{error.object[error.start]:02x} is not UTF-8. Save the file as UTF-8.",
            len(error.object[: error.start + 1].splitlines()),
        ) from None
    # Few characters need a second look, and picking them out is quicker than searching the text.
    unusual = data.translate(None, PLAIN_ASCII).decode()
    if "\0" in unusual:
        raise Refusal("encoding", "The file holds NUL bytes, as UTF-16 does. Save it as UTF-8.")
    if not unusual.isprintable() or b" \n" in data or data.endswith(b" "):
        text = UNPRINTABLE.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
        for character in INVISIBLE:
            text = text.replace(character, "")
        text = "\n".join([line.rstrip() for line in text.split("\n")])
    if not is_normalized("NFC", text):
        text = COMPOSABLE.sub(lambda run: normalize("NFC", run[0]), text)
    if ("<<<<<<<" in text or ">>>>>>>" in text) and (marker := CONFLICT.search(text)):
        raise Refusal(
            "merge-conflict",
            "This is a merge-conflict marker. Resolve the conflict and remove its markers.",
            text.count("\n", 0, marker.start()) + 1,
        )
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path))
